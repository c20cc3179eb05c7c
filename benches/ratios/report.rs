//! Prints a figure beside its target.

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub fn report(what: &str, value: f64, unit: &str, target: Target) {
    let verdict = |met: bool| if met { "met" } else { "MISSED" };
    let target = match target {
        Target::AtLeast(least) => format!("at least {least}: {}", verdict(value >= least)),
        Target::AtMost(most) => format!("at most {most}: {}", verdict(value <= most)),
        Target::None => String::new(),
    };
    let digits = if value < 0.1 { 3 } else { 2 };
    println!("{}", format!("  {what:<48} {value:>10.digits$} {unit:<22} {target}").trim_end());
}

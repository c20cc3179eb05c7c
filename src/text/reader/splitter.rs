//! Cuts lines into fields, by the rules of CSV.

use csv_core::{ReadRecordResult, ReaderBuilder};

pub struct Splitter {
    pub delimiter: u8,
    reader: csv_core::Reader,
    /// The fields so far: their bytes, and where each ends.
    bytes: Vec<u8>,
    pub written: usize,
    ends: Vec<usize>,
    ended: usize,
}

/// For a splitter between records. The clone of a `csv_core::Reader` loses a part of its automaton.
impl Clone for Splitter {
    fn clone(&self) -> Self {
        Self::new(self.delimiter)
    }
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, reader, bytes: Vec::new(), written: 0, ends: Vec::new(), ended: 0 }
    }

    /// The fields of the record that this line ends, or `None` while a quote is open.
    pub fn split(&mut self, line: &str) -> Option<Vec<String>> {
        // A quote counts only at the very start of its field, and a table's outer bars part nothing.
        let delimiter = char::from(self.delimiter);
        let line = match delimiter {
            '|' => line
                .trim()
                .strip_prefix('|')
                .map_or(line, |inner| inner.strip_suffix('|').unwrap_or(inner))
                .into(),
            ' ' => line.replace(char::is_whitespace, " "),
            _ => line.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")),
        } + "\n";
        self.bytes.resize(self.bytes.len().max(self.written + line.len()), 0);
        self.ends.resize(self.ends.len().max(self.ended + line.len()), 0);
        let (bytes, ends) = (&mut self.bytes[self.written..], &mut self.ends[self.ended..]);
        let (result, _, written, ended) = self.reader.read_record(line.as_bytes(), bytes, ends);
        (self.written, self.ended) = (self.written + written, self.ended + ended);
        if result != ReadRecordResult::Record {
            return None;
        }
        let ends = &self.ends[..std::mem::take(&mut self.ended)];
        let field = |(&from, &to)| String::from_utf8_lossy(&self.bytes[from..to]).trim().to_owned();
        let fields = [0].iter().chain(ends).zip(ends).map(field);
        self.written = 0;
        Some(fields.filter(|field| !field.is_empty() || delimiter != ' ').collect())
    }

    /// The fields of one line, with any open quote closed at its end.
    pub fn split_all(mut self, line: &str) -> Vec<String> {
        self.split(line).or_else(|| self.split("\"")).unwrap_or_default()
    }
}

//! UTF-8 from a file that may be UTF-16.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

pub fn decoded<R: Read>(source: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

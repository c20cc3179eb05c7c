//! UTF-8 from a file that may be UTF-16.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

pub fn decoded<R: Read>(source: R) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.utf8_passthru(true).strip_bom(true);
    builder.build_with_buffer(Fused(Some(source)), vec![0; 128 << 10]).expect("it is large enough")
}

/// A source that stays ended. A terminal reports each Ctrl-D once, and the decoder reads again
/// after its look for a byte order mark has met the end.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.as_mut().map_or(Ok(0), |source| source.read(buffer))?;
        if count == 0 && !buffer.is_empty() {
            self.0 = None;
        }
        Ok(count)
    }
}

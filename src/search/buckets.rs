use crate::puzzle::Limit;

/// A priority queue for small whole numbers. Of equal priorities, the newest leaves first.
pub struct Buckets<T> {
    buckets: Vec<Vec<T>>,
    /// No bucket below this one holds anything.
    lowest: usize,
    len: usize,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), lowest: usize::MAX, len: 0 }
    }
}

impl<T> Buckets<T> {
    #[inline]
    pub fn push(&mut self, priority: u32, item: T) -> Result<(), Limit> {
        let priority = priority as usize;
        if priority >= self.buckets.len() {
            self.buckets.resize_with(priority + 16, Vec::new);
        }
        let bucket = &mut self.buckets[priority];
        if bucket.len() == bucket.capacity() {
            bucket.try_reserve(64).map_err(|_| Limit::Memory)?;
        }
        bucket.push(item);
        (self.lowest, self.len) = (self.lowest.min(priority), self.len + 1);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        while self.buckets[self.lowest].is_empty() {
            self.lowest += 1;
        }
        self.buckets[self.lowest].pop()
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

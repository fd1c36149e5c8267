//! Stable counting sort in O(items + buckets), stored in compressed sparse row layout.

/// `u32` items grouped by bucket. Items keep their insertion order within a bucket.
#[derive(Clone, Debug, Default)]
pub struct CountingSortBuckets {
    items: Vec<u32>,
    /// Prefix sums: bucket `b` is `items[offsets[b]..offsets[b + 1]]`.
    offsets: Vec<u32>,
    is_counting_pass: bool,
}

impl CountingSortBuckets {
    /// Replaces the contents with the items that `insert_all` inserts, reusing the allocations.
    ///
    /// `insert_all` runs twice, for the histogram and for the scatter, and must insert the same
    /// items both times.
    pub fn rebuild(&mut self, bucket_count: usize, insert_all: &mut dyn FnMut(&mut Self)) {
        self.offsets.clear();
        self.offsets.resize(bucket_count + 1, 0);
        self.is_counting_pass = true;
        insert_all(self);
        let item_count = convert_to_offsets(&mut self.offsets);
        if item_count > self.items.capacity() {
            // Spare capacity, so that a count that varies between frames allocates only once.
            self.items = Vec::with_capacity(item_count + item_count / 4 + 256);
        }
        self.items.resize(item_count, 0);
        self.is_counting_pass = false;
        insert_all(self);
    }

    /// Appends `item` to `bucket`. Valid only inside the callback of [`rebuild`](Self::rebuild).
    #[inline(always)]
    pub fn insert(&mut self, bucket: usize, item: u32) {
        let end = &mut self.offsets[bucket + 1];
        if !self.is_counting_pass {
            self.items[*end as usize] = item;
        }
        *end += 1;
    }

    /// Returns the items of `bucket`.
    #[inline]
    pub fn get(&self, bucket: usize) -> &[u32] {
        &self.items[self.offsets[bucket] as usize..self.offsets[bucket + 1] as usize]
    }
}

/// Replaces `counts` with their exclusive prefix sums, and returns their total.
pub fn convert_to_offsets(counts: &mut [u32]) -> usize {
    let mut total = 0;
    for count in counts {
        total += std::mem::replace(count, total);
    }
    total as usize
}

//! Duplicates vertices at attribute discontinuities, such as texture seams and hard edges.

/// Creates one output vertex for each attribute value that an input vertex is used with.
pub(crate) struct VertexSplitter<T> {
    /// The input vertex of each output vertex. The first copy keeps the input index.
    sources: Vec<u32>,
    /// The attribute value of each output vertex.
    pub values: Vec<T>,
    /// The most recent copy of each input vertex.
    latest_copy: Vec<Option<u32>>,
}

impl<T: Copy + Default + PartialEq> VertexSplitter<T> {
    pub fn new(vertex_count: usize) -> Self {
        Self {
            sources: (0..vertex_count as u32).collect(),
            values: vec![T::default(); vertex_count],
            latest_copy: vec![None; vertex_count],
        }
    }

    /// Returns the index of a copy of `vertex` that has `value`. Compares only the first and the
    /// latest copy, to stay O(1) at a pole with a million copies.
    pub fn get_or_insert(&mut self, vertex: u32, value: T) -> u32 {
        let latest_copy = &mut self.latest_copy[vertex as usize];
        match *latest_copy {
            None => self.values[vertex as usize] = value,
            Some(copy) if self.values[copy as usize] == value => return copy,
            Some(_) if self.values[vertex as usize] == value => return vertex,
            Some(_) => {
                self.sources.push(vertex);
                self.values.push(value);
                return *latest_copy.insert(self.values.len() as u32 - 1);
            }
        }
        *latest_copy.insert(vertex)
    }

    /// Returns `attribute`, which is indexed by input vertex, indexed by output vertex.
    pub fn remap_attribute<A: Copy>(&self, attribute: &[A]) -> Vec<A> {
        self.sources
            .iter()
            .map(|&source| attribute[source as usize])
            .collect()
    }
}

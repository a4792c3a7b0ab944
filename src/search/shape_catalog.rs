//! Facts about a list of shapes that do not depend on the board. Each thread caches those of the last list.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use crate::engine::Shape;
use crate::simd::ShapeLayout;

thread_local! {
    static LAST_CATALOG: RefCell<Rc<ShapeCatalog>> = RefCell::default();
}

#[derive(Default)]
pub(super) struct ShapeCatalog {
    pub layouts: Vec<ShapeLayout>,
    /// For each shape, the indices of the shapes that contain it with no other shape in between.
    pub minimal_supersets: Vec<Vec<usize>>,
}

impl ShapeCatalog {
    pub(super) fn load_cached(shapes: &[Shape]) -> Rc<Self> {
        LAST_CATALOG.with_borrow_mut(|catalog| {
            if !catalog.layouts.iter().map(|layout| &layout.shape).eq(shapes) {
                *catalog = Rc::new(Self::new(shapes));
            }
            Rc::clone(catalog)
        })
    }

    fn new(shapes: &[Shape]) -> Self {
        let is_within =
            |inner: usize, outer: usize| inner != outer && shapes[inner].has_legal_origin(!shapes[outer].mask());
        let minimal_supersets = (0..shapes.len()).map(|index| {
            let supersets = (0..shapes.len()).filter(|&outer| is_within(index, outer)).collect_vec();
            let is_minimal = |&outer: &usize| !supersets.iter().any(|&middle| is_within(middle, outer));
            supersets.iter().copied().filter(is_minimal).collect()
        });
        Self {
            layouts: shapes.iter().copied().map(ShapeLayout::new).collect(),
            minimal_supersets: minimal_supersets.collect(),
        }
    }
}

//! What is kept of each demand: its code, and the demands that it leads to. So a rebuild finds what
//! the program needs on this graph alone, and checks and lowers only what is missing from it.

use std::sync::Arc;

use lower::{Demand, Lowered, Notes, Treated};
use model::{Definer, External, Frontend, LayerId, Model, RoutineId};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use crate::backend::Code;

/// How many kinds of code are kept, as for `check`, `-g` and `-O2`.
const MOST_KINDS: usize = 3;

pub struct Piece {
    /// It needs all that the piece was made from.
    pub layer: LayerId,
    pub demands: Box<[Demand]>,
    pub code: Arc<Code>,
    pub extras: Option<Box<Extras>>,
}

/// What few pieces have.
pub struct Extras {
    pub imports: Vec<(External, Span)>,
    pub exports: Vec<(String, ir::Symbol)>,
    pub notes: Notes,
    link_names: Vec<(String, Option<Definer>)>,
}

impl Piece {
    pub fn new(
        layer: LayerId,
        lowered: Lowered,
        model: &Model,
        code: impl FnOnce(Vec<ir::Item>) -> Code,
    ) -> Piece {
        let Lowered { items, mut demands, imports, exports, link_names, notes } = lowered;
        for definer in link_names.iter().filter_map(|it| it.1) {
            model.layers.need(layer, model.layer_of(definer));
        }
        let mut seen = FxHashSet::default();
        demands.retain(|&demand| seen.insert(demand));
        let has_extras = !(imports.is_empty()
            && exports.is_empty()
            && link_names.is_empty()
            && notes.is_empty());
        Piece {
            layer,
            demands: demands[..].into(),
            code: Arc::new(code(items)),
            extras: has_extras.then(|| Box::new(Extras { imports, exports, notes, link_names })),
        }
    }

    /// Whether its layer is live, and the link names that it asked about still mean the same.
    pub fn holds(&self, model: &Model, frontend: &dyn Frontend) -> bool {
        let mut asked = self.extras.iter().flat_map(|extras| &extras.link_names);
        model.layers.is_live(self.layer)
            && asked.all(|(name, definer)| frontend.link_name(name) == *definer)
    }
}

/// What decides a demand's code, besides the source.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    pub options: lower::Options,
    /// It is machine code from the quick back end.
    pub is_quick: bool,
}

#[derive(Default)]
pub struct Pieces {
    pub lowered: FxHashMap<Demand, Arc<Piece>>,
    /// The bodies that were only checked. Their code is that of their assembler.
    pub checked: FxHashMap<RoutineId, Arc<Piece>>,
    pub treated: Treated,
}

/// The last one used comes last.
#[derive(Default)]
pub struct PiecesByKind(Vec<(Kind, Pieces)>);

impl PiecesByKind {
    pub fn of(&mut self, kind: Kind) -> &mut Pieces {
        let known = self.0.iter().position(|it| it.0 == kind).map(|index| self.0.remove(index));
        &mut self.0.push_mut(known.unwrap_or_else(|| (kind, Pieces::default()))).1
    }

    pub fn retire_idle(&mut self, model: &Model) {
        for (_, pieces) in self.0.drain(..self.0.len().saturating_sub(MOST_KINDS)) {
            pieces
                .lowered
                .values()
                .chain(pieces.checked.values())
                .for_each(|it| model.layers.retire(it.layer));
        }
    }

    pub fn sweep(&mut self, model: &Model) {
        for (_, pieces) in &mut self.0 {
            pieces.lowered.retain(|_, piece| model.layers.is_live(piece.layer));
            pieces.checked.retain(|_, piece| model.layers.is_live(piece.layer));
            pieces.treated.sweep();
        }
    }
}

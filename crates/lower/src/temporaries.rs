//! Room for values that have no variable.
//!
//! A managed temporary lies in the frame. As under fpc, it keeps its value until a later statement
//! needs a temporary of its type or the routine ends, and programs rely on that. One that holds a
//! counted object is released when its statement ends.

use ir::Value;
use model::{Model, TypeId};

use crate::frame::Frame;
use crate::lifetimes::{Counted, holds_objects};
use crate::places::Place;
use crate::{Lifetime, Lowerer};

/// Smaller slots are not shared, so that each can become registers.
const WORTH_SHARING: u64 = 32;

#[derive(Clone, Copy, PartialEq)]
enum Room {
    Managed { ty: TypeId, offset: u64 },
    Plain { size: u64, align: u64, slot: Value },
}

#[derive(Default)]
pub(crate) struct Temporaries {
    busy: Vec<Room>,
    free: Vec<Room>,
    /// Where managed temporaries go, if not in the routine's frame.
    pub frame: Option<Frame>,
}

/// The temporaries in use at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

impl Temporaries {
    pub fn in_frame_of_their_own() -> Temporaries {
        Temporaries { frame: Some(Frame::default()), ..Temporaries::default() }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.busy.len())
    }

    /// Lets later statements use what was taken since `mark`.
    pub fn recycle(&mut self, mark: Mark) {
        self.free.extend(self.busy.drain(mark.0..).rev());
    }

    /// The same after a condition, whose objects are left for the statement's end to release.
    pub fn recycle_plain(&mut self, mark: Mark, model: &Model) {
        let is_plain = |room: &mut Room| !matches!(*room, Room::Managed { ty, .. } if holds_objects(model, ty));
        let plain: Vec<Room> = self.busy.extract_if(mark.0.., is_plain).collect();
        self.free.extend(plain.into_iter().rev());
    }

    /// Keeps what was taken since `mark` from ever being used again.
    pub fn pin(&mut self, mark: Mark) {
        self.busy.truncate(mark.0);
    }

    fn reuse(&mut self, fits: impl Fn(&Room) -> bool) -> Option<Room> {
        let room = self.free.remove(self.free.iter().rposition(fits)?);
        self.busy.push(room);
        Some(room)
    }
}

impl Lowerer<'_, '_> {
    /// A variable of the type. If that is managed, it holds some earlier value.
    pub fn temporary(&mut self, ty: TypeId) -> Place {
        if !self.model.is_managed(ty) {
            return self.scratch(ty);
        }
        let key = match Counted::of(self.model, ty) {
            Some(Counted::String) => TypeId::ANSI_STRING,
            Some(Counted::Object) => self.model.counted(self.model.root_class().unwrap_or(ty)),
            _ => ty,
        };
        let room =
            self.temporaries.reuse(|room| matches!(room, Room::Managed { ty, .. } if *ty == key));
        let frame = self.temporaries.frame.as_mut().unwrap_or(&mut self.frame);
        let offset = match room {
            Some(Room::Managed { offset, .. }) => offset,
            _ => {
                let offset = frame.reserve_temporary(self.model, key);
                self.temporaries.busy.push(Room::Managed { ty: key, offset });
                offset
            }
        };
        Place::local(frame.address(&mut self.ir, offset), self.model.align_of(ty))
    }

    /// Ends a statement's use of the temporaries that it took since `mark`.
    pub fn end_temporaries(&mut self, mark: Mark) {
        for index in mark.0..self.temporaries.busy.len() {
            if let Room::Managed { ty, offset } = self.temporaries.busy[index]
                && holds_objects(self.model, ty)
                && !self.ir.is_terminated()
            {
                let frame = self.temporaries.frame.as_mut().unwrap_or(&mut self.frame);
                let address = frame.address(&mut self.ir, offset);
                self.manage(Lifetime::Finalize, ty, address);
            }
        }
        self.temporaries.recycle(mark);
    }

    /// Room for the bytes of a value. It holds no references of its own.
    pub fn scratch(&mut self, ty: TypeId) -> Place {
        self.scratch_bytes(self.model.size_of(ty), self.model.align_of(ty))
    }

    pub fn scratch_bytes(&mut self, size: u64, align: u64) -> Place {
        if size < WORTH_SHARING {
            return Place::local(self.ir.slot(size, align), align);
        }
        let fits = |room: &Room| matches!(*room, Room::Plain { size: s, align: a, .. } if (s, a) == (size, align));
        if let Some(Room::Plain { slot, .. }) = self.temporaries.reuse(fits) {
            return Place::local(slot, align);
        }
        let slot = self.ir.slot(size, align);
        self.temporaries.busy.push(Room::Plain { size, align, slot });
        Place::local(slot, align)
    }
}

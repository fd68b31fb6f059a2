//! Room for values that have no variable.
//!
//! A managed temporary lies in the frame. As under fpc, it keeps its value until a later statement
//! needs a temporary of its type or the routine ends, and programs rely on that. One that holds a
//! counted object is released when its statement ends, and an interface when its scope does. A custom
//! managed record is initialised where it is needed, and finalised when its statement ends.

use ir::Value;
use model::{Model, TypeId};

use crate::Lifetime;
use crate::coder::lifetimes::{Counted, holds_objects};
use crate::coder::memory::Place;
use crate::coder::{Coder, lifetimes};
use crate::frame::{Frame, Guarded, release_guarded};

/// Smaller slots are not shared, so that each can become registers.
const WORTH_SHARING: u64 = 32;

#[derive(Clone, Copy, PartialEq)]
enum Room {
    Managed { ty: TypeId, offset: u64 },
    Custom { ty: TypeId, flag: u64, offset: u64 },
    Plain { size: u64, align: u64, slot: Value },
}

#[derive(Default)]
pub(crate) struct Temporaries {
    busy: Vec<Room>,
    free: Vec<Room>,
    /// Where managed temporaries go, if not in the routine's frame.
    frame: Option<Frame>,
    /// Within a scope, the interfaces that it has taken, by offset and type.
    scoped: Option<Vec<(u64, TypeId)>>,
}

/// The temporaries in use at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

impl Temporaries {
    pub fn in_frame_of_their_own() -> Temporaries {
        Temporaries { frame: Some(Frame::default()), ..Temporaries::default() }
    }

    /// Their own frame, which is empty unless they were given one.
    pub fn into_frame(self) -> Frame {
        self.frame.unwrap_or_default()
    }

    pub fn mark(&self) -> Mark {
        Mark(self.busy.len())
    }

    /// Lets later statements use what was taken since `mark`.
    fn recycle(&mut self, mark: Mark) {
        self.free.extend(self.busy.drain(mark.0..).rev());
    }

    /// The same after a condition, whose objects are left for the statement's end to release.
    pub fn recycle_plain(&mut self, mark: Mark, model: &Model) {
        let is_plain = |room: &mut Room| match *room {
            Room::Managed { ty, .. } => !holds_objects(model, ty),
            Room::Custom { .. } => false,
            Room::Plain { .. } => true,
        };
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

    /// A variable of the type. If that is managed, it holds some earlier value.
    pub fn take(&mut self, out: &mut Coder, routine_frame: &mut Frame, ty: TypeId) -> Place {
        if !out.model.is_managed(ty) {
            return self.scratch(out, ty);
        }
        if out.model.is_custom_managed(ty) {
            return self.take_custom(out, routine_frame, ty);
        }
        let key = match Counted::of(out.model, ty) {
            Some(Counted::String) => TypeId::ANSI_STRING,
            Some(Counted::OleString) => TypeId::WIDE_STRING,
            Some(Counted::Object) => out.model.counted(out.model.root_class().unwrap_or(ty)),
            _ => ty,
        };
        let room = self.reuse(|room| matches!(room, Room::Managed { ty, .. } if *ty == key));
        let frame = self.frame.as_mut().unwrap_or(routine_frame);
        let offset = match room {
            Some(Room::Managed { offset, .. }) => offset,
            _ => {
                let offset = frame.reserve_temporary(out.model, key);
                self.busy.push(Room::Managed { ty: key, offset });
                offset
            }
        };
        if let Some(scoped) = &mut self.scoped
            && lifetimes::holds_interfaces(out.model, ty)
            && !scoped.contains(&(offset, key))
        {
            scoped.push((offset, key));
        }
        Place::local(frame.address(&mut out.ir, offset), out.model.align_of(ty))
    }

    /// A jump or a loop may have left the last value alive.
    pub fn take_custom(&mut self, out: &mut Coder, routine_frame: &mut Frame, ty: TypeId) -> Place {
        let room = self.reuse(|room| matches!(room, Room::Custom { ty: own, .. } if *own == ty));
        let frame = self.frame.as_mut().unwrap_or(routine_frame);
        let (flag, offset) = match room {
            Some(Room::Custom { flag, offset, .. }) => (flag, offset),
            _ => frame.reserve_flagged(out.model, ty),
        };
        self.busy.extend(room.is_none().then_some(Room::Custom { ty, flag, offset }));
        let (base, align) = (frame.base(&mut out.ir), out.model.align_of(ty));
        release_guarded(out, base, &[Guarded::Flagged { flag, offset, ty }]);
        let [flag, address] = [flag, offset].map(|it| frame.address(&mut out.ir, it));
        out.zero_fill(address, out.model.size_of(ty), align);
        lifetimes::manage(out, Lifetime::Initialize, ty, address);
        let alive = out.ir.int(ir::Type::I8, 1);
        out.ir.store(flag, alive, 1);
        out.fence();
        Place::local(address, align)
    }

    /// Gives what the scope around has taken.
    pub fn open_scope(&mut self) -> Option<Vec<(u64, TypeId)>> {
        self.scoped.replace(Vec::new())
    }

    /// Gives the interfaces that the scope has taken.
    pub fn close_scope(&mut self, outer: Option<Vec<(u64, TypeId)>>) -> Vec<(u64, TypeId)> {
        std::mem::replace(&mut self.scoped, outer).unwrap_or_default()
    }

    /// Ends a statement's use of the temporaries that it took since `mark`.
    pub fn end(&mut self, out: &mut Coder, routine_frame: &mut Frame, mark: Mark) {
        for index in (mark.0..self.busy.len()).rev() {
            if let Room::Custom { ty, flag, offset } = self.busy[index]
                && !out.ir.is_terminated()
            {
                let base = self.frame.as_mut().unwrap_or(routine_frame).base(&mut out.ir);
                release_guarded(out, base, &[Guarded::Flagged { flag, offset, ty }]);
            }
        }
        for index in mark.0..self.busy.len() {
            if let Room::Managed { ty, offset } = self.busy[index]
                && holds_objects(out.model, ty)
                && !out.ir.is_terminated()
            {
                let frame = self.frame.as_mut().unwrap_or(routine_frame);
                let address = frame.address(&mut out.ir, offset);
                lifetimes::manage(out, Lifetime::Finalize, ty, address);
            }
        }
        self.recycle(mark);
    }

    /// Room for the bytes of a value. It holds no references of its own.
    pub fn scratch(&mut self, out: &mut Coder, ty: TypeId) -> Place {
        self.scratch_bytes(out, out.model.size_of(ty), out.model.align_of(ty))
    }

    pub fn scratch_bytes(&mut self, out: &mut Coder, size: u64, align: u64) -> Place {
        if size < WORTH_SHARING {
            return Place::local(out.ir.slot(size, align), align);
        }
        let fits = |room: &Room| matches!(*room, Room::Plain { size: s, align: a, .. } if (s, a) == (size, align));
        if let Some(Room::Plain { slot, .. }) = self.reuse(fits) {
            return Place::local(slot, align);
        }
        let slot = out.ir.slot(size, align);
        self.busy.push(Room::Plain { size, align, slot });
        Place::local(slot, align)
    }

    pub fn zeroed(&mut self, out: &mut Coder, ty: TypeId) -> Place {
        let place = self.scratch(out, ty);
        out.zero_fill(place.address, out.model.size_of(ty), place.access.align.into());
        place
    }

    /// A procedural value with a context.
    pub fn pair(&mut self, out: &mut Coder, code: Value, context: Value) -> Place {
        let pair = self.scratch_bytes(out, 2 * out.word, out.word);
        out.store(pair, code);
        let second = out.place_at(pair, out.word);
        out.store(second, context);
        pair
    }
}

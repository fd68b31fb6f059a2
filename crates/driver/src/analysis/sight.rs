//! What can be written at a place in Pascal source.

use model::{Model, Parameter, TypeId};
use pascal_check::editor::{Offer, Sight};
use source::Span;

use super::Analysis;

/// A large unit sees tens of thousands of names. A list that must be cut need not be long, as the
/// editor asks again when more is typed.
const MOST_OFFERS: usize = 9000;
const CUT_OFFERS: usize = 1500;

pub struct Offers {
    /// Each name's spelling and declaration.
    pub nearest_first: Vec<(String, Span)>,
    pub is_cut: bool,
}

/// What comes just before a name.
pub enum Lead<'a> {
    Nothing,
    /// A dot, with the offset of the token after it.
    Dot(u32),
    Inherited,
    /// These names and their dots, in text that was not checked.
    Path(&'a [String]),
}

/// One thing that a name can mean.
pub struct Meaning {
    pub spelling: String,
    pub declaration: Span,
    /// That of a variable, a field, a property or a constant.
    pub ty: Option<String>,
    /// What it takes in parentheses, or in brackets if that was asked.
    pub parameters: Option<Vec<(Span, String)>>,
    pub result: Option<String>,
    /// It belongs to an instance of a generic, so only these texts tell its types.
    pub is_of_instance: bool,
}

impl Analysis {
    fn with_sight<T>(&self, place: Span, lead: &Lead, ask: impl FnOnce(Sight) -> T) -> Option<T> {
        let recorded = self.revisions.recorded(place);
        // A patch has no sections of its own, and the blanks at its end belong to no body.
        let outer = self.revisions.original(place);
        self.at_desk(|desk| {
            let at = |it: Span| Sight::at(desk, self.notes_of(it.file), it);
            let sight = at(recorded).or_else(|| at(outer))?;
            Some(ask(match *lead {
                Lead::Nothing => sight,
                Lead::Dot(start) => {
                    let token = self.revisions.recorded_near(place, start);
                    sight.after_dot(self.notes_of(token.file), token)?
                }
                Lead::Inherited => sight.after_inherited()?,
                Lead::Path(names) => {
                    names.iter().try_fold(sight, |sight, name| sight.after(name))?
                }
            }))
        })
    }

    fn declaration_of(&self, offer: &Offer) -> Span {
        match offer.declaration.is_none() {
            true => self.builtin(offer.spelling.as_bytes()),
            false => self.revisions.present(offer.declaration).unwrap_or_default(),
        }
    }

    /// The names in sight that `is_wanted` in lower case. `None` if it cannot be told what the lead means.
    pub fn offers(
        &self,
        place: Span,
        lead: &Lead,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Option<Offers> {
        self.with_sight(place, lead, |sight| {
            let names = sight.names(is_wanted);
            let is_cut = names.len() > MOST_OFFERS;
            let offers = names.into_iter().filter_map(|it| sight.offer(it)).take(if is_cut {
                CUT_OFFERS
            } else {
                MOST_OFFERS
            });
            Offers {
                nearest_first: offers
                    .map(|it| (it.spelling.into(), self.declaration_of(&it)))
                    .collect(),
                is_cut,
            }
        })
    }

    /// Likewise, all that one name can mean.
    pub fn meanings(
        &self,
        place: Span,
        lead: &Lead,
        name: &str,
        is_indexed: bool,
    ) -> Option<Vec<Meaning>> {
        let model = &self.session.model;
        let parameter = |it: &Parameter| {
            (self.revisions.present(it.span).unwrap_or_default(), describe(model, it))
        };
        self.with_sight(place, lead, |sight| {
            let meaning = |offer: &Offer| {
                let signature = offer.signature(model, is_indexed);
                Meaning {
                    spelling: offer.spelling.into(),
                    declaration: self.declaration_of(offer),
                    ty: offer.value_type(model).map(|ty| model.describe(ty)),
                    parameters: signature.map(|it| it.0.iter().map(parameter).collect()),
                    result: signature
                        .filter(|it| it.1 != TypeId::VOID)
                        .map(|it| model.describe(it.1)),
                    is_of_instance: offer.is_of_instance(model),
                }
            };
            sight.meanings(name).iter().map(meaning).collect()
        })
    }
}

fn describe(model: &Model, parameter: &Parameter) -> String {
    let name = format!("{}{}", parameter.mode.keyword(), model.text(parameter.name));
    match parameter.ty {
        TypeId::VOID => name,
        ty => format!("{name}: {}", model.describe(ty)),
    }
}

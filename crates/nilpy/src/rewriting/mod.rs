//! Changes to a module's syntax tree, before anything is declared. A name that they make has a `$`
//! in it, which no program can spell.

mod decorators;
mod docstrings;
mod doctests;
mod fusing;
mod generated;
mod inner_classes;
mod line_ends;
mod mangling;
mod named_tuples;
mod webs;

use ruff_python_ast as ast;

pub use decorators::last_name;
pub use fusing::fused;
pub use inner_classes::{InnerClass, all_classes};
pub use mangling::mangle_private_names;

const MARK: char = '$';

/// A name as the source has it.
pub fn written(name: &str) -> &str {
    name.split(MARK).find(|part| !part.is_empty()).unwrap_or(name)
}

/// `text` is the module's source. Only a program's main module has its examples run, and only its
/// variables are safe from other modules.
pub fn rewrite(module: &mut ast::ModModule, text: &str, is_main: bool) -> Vec<InnerClass> {
    line_ends::unify_line_ends(module, text);
    generated::expand_shorthands(module);
    if is_main {
        doctests::add_examples(module, text);
    }
    named_tuples::declare_named_tuples(module);
    mangle_private_names(module);
    let inner_classes = inner_classes::name_apart(module);
    decorators::forward_decorated_methods(module);
    fusing::fuse_generators(&mut module.body);
    webs::split_variables(&mut module.body, is_main);
    inner_classes
}

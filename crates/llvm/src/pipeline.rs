//! Which passes optimise a module.
//!
//! LLVM's own `-O2` simplifies every function fully before it may be inlined, and again in each
//! caller. Here functions are only tidied while inlining. The costly passes run once, on the code
//! that is left after that. `-O3` is LLVM's own.

use crate::Options;

const COMBINE: &str = "instcombine<no-verify-fixpoint>";

const BEFORE_INLINING: &[&str] = &[
    "function<eager-inv>(lower-expect,simplifycfg,sroa,early-cse)",
    "ipsccp,globalopt,always-inline",
    "require<globals-aa>,function(invalidate<aa>),require<profile-summary>",
];

/// Enough to learn a function's true size, and the class of an object that was just made.
const WHILE_INLINING: &[&str] =
    &["sroa,early-cse<memssa>,jump-threading", COMBINE, "simplifycfg<switch-range-to-icmp>"];

const AFTER_INLINING: &[&str] =
    &["deadargelim,elim-avail-extern,globalopt,globaldce,rpo-function-attrs,recompute-globalsaa"];

const SIMPLIFYING: &[&str] = &[
    "correlated-propagation,tailcallelim,reassociate",
    "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,\
     licm<allowspeculation>,simple-loop-unswitch)",
    "loop(loop-idiom,indvars,loop-deletion,loop-unroll-full)",
    "sroa,gvn",
    COMBINE,
    "jump-threading,memcpyopt,dse,loop-mssa(licm<allowspeculation>)",
    "simplifycfg<hoist-common-insts;sink-common-insts;forward-switch-cond;switch-to-lookup>",
];

const VECTORISING: &[&str] = &[
    "loop(loop-rotate),loop-vectorize,slp-vectorizer,vector-combine,loop-unroll<O2>",
    COMBINE,
    "loop-mssa(licm<allowspeculation>),div-rem-pairs",
    "simplifycfg<switch-range-to-icmp;no-keep-loops;speculate-unpredictables>",
];

/// In the notation of `opt -passes`.
pub fn text(options: &Options) -> String {
    match options.optimization {
        _ if options.prefers_size => "default<Oz>".into(),
        1 => staged(&[SIMPLIFYING]),
        2 => staged(&[SIMPLIFYING, VECTORISING]),
        _ => "default<O3>".into(),
    }
}

fn staged(last_stages: &[&[&str]]) -> String {
    let [before, during, after] =
        [BEFORE_INLINING, WHILE_INLINING, AFTER_INLINING].map(|passes| passes.join(","));
    let last = last_stages.concat().join(",");
    format!(
        "{before},cgscc(devirt<4>(inline,function<eager-inv;no-rerun>({during}),function-attrs,\
         function(require<should-not-run-function-passes>))),\
         {after},function<eager-inv>(invalidate<all>,{last}),globaldce"
    )
}

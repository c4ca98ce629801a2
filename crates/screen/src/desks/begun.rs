//! Orders that have been begun and not given, as a save keeps them. Each desk's draft is so part
//! of the save format.

use galloper_core::umpire::{Rules, Setup, Unsound, check_references};
use serde::{Serialize, de::DeserializeOwned};

pub fn write(draft: &impl Serialize) -> String {
    ron::to_string(draft).expect("a draft is plain data")
}

/// Every id in what is read is the scenario's. Whether it suits the decision is for the desk to
/// check.
pub fn read<D: Serialize + DeserializeOwned, R: Rules>(
    text: &str,
    setup: &Setup<R>,
) -> Result<D, Unsound> {
    let draft =
        ron::from_str(text).map_err(|error| Unsound(format!("They are damaged: {error}")))?;
    check_references(&draft, setup).map_err(|_| not_for_this_decision())?;
    Ok(draft)
}

pub fn not_for_this_decision() -> Unsound {
    Unsound("They are not orders that could have been begun at this point of the battle".to_owned())
}

//! A campaign's progress in a file of the player's choosing, for when its usual place fails.

use std::path::{Path, PathBuf};

use galloper_scenario::Source;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Campaign, Progress, StorageError, campaign::FORMAT, read_campaign, storage};

const BANNER: &str = "// A Galloper campaign's progress. Open it with `galloper campaign`.";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Filed {
    format: u32,
    /// The campaign's bundled name, or its path.
    campaign: String,
    progress: Progress,
}

#[derive(Debug, Error)]
pub enum OpenCopyError {
    #[error(transparent)]
    StorageError(#[from] StorageError),
    #[error("there is no {0}")]
    Missing(PathBuf),
    #[error("{0} is the progress of a campaign that cannot be opened: {1}")]
    NoCampaign(PathBuf, String),
}

pub(super) fn is_start_of_one(text: &str) -> bool {
    text.starts_with(BANNER)
}

impl Progress {
    pub fn to_copy(&self, campaign: &Campaign) -> String {
        let filed =
            Filed { format: FORMAT, campaign: campaign.name.clone(), progress: self.clone() };
        format!("{BANNER}\n{}\n", storage::to_text(&filed))
    }

    pub fn open_copy(path: &Path) -> Result<(Campaign, Self), OpenCopyError> {
        let filed = storage::read::<Filed>(path, FORMAT)?;
        let Filed { campaign, progress, .. } =
            filed.ok_or_else(|| OpenCopyError::Missing(path.to_owned()))?;
        let unopened = |cause: String| OpenCopyError::NoCampaign(path.to_owned(), cause);
        let source = Source::open(&campaign).map_err(|it| unopened(it.to_string()))?;
        let campaign = read_campaign(&source).map_err(|it| unopened(it.in_short()))?;
        if !progress.belongs_to(&campaign) {
            return Err(StorageError::OtherBattles(path.to_owned()).into());
        }
        Ok((campaign, progress))
    }
}

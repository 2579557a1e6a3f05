//! pictures of a battle as files

//! t
#[derive(clap::Args)]
pub struct Arguments {}
pub fn open(_: &Arguments) -> crate::files::Result<()> {
    Err(crate::files::Error::new("not built yet"))
}

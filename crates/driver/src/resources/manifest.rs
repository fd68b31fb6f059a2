//! A program's manifest, in which it tells Windows how it wants to be run.

use quick_xml::escape::escape;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    pub description: String,
    /// Such as `asInvoker`.
    pub privileges: String,
    /// Such as `True/PM`.
    pub dpi_awareness: String,
    pub has_ui_access: bool,
    pub has_long_paths: bool,
    pub is_utf8: bool,
}

/// Microsoft's names for the versions of Windows, from Vista on.
const SYSTEMS: [&str; 5] = [
    "e2011457-1546-43c5-a5fe-008deee3d3f0",
    "35138b9a-5d96-4fbd-8e2d-a2440225f93a",
    "4a2f28e3-53b9-4441-ba9c-d69d4a4a6e38",
    "1f676c76-80e1-4239-95bb-83d0f6d0da78",
    "8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a",
];

/// The version of the common controls that follows the user's theme.
const THEMED_CONTROLS: &str = r#"name="Microsoft.Windows.Common-Controls" version="6.0.0.0" type="win32" processorArchitecture="*" publicKeyToken="6595b64144ccf1df" language="*""#;

impl Manifest {
    pub fn text(&self) -> String {
        let [name, description, level] =
            [&self.name, &self.description, &self.privileges].map(|it| escape(it.as_str()));
        let systems = SYSTEMS.map(|id| format!(r#"<supportedOS Id="{{{id}}}"/>"#)).concat();
        let (ui_access, settings) = (self.has_ui_access, self.settings());
        format!(
            r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
<assemblyIdentity name="{name}" version="1.0.0.0" type="win32" processorArchitecture="*"/>
<description>{description}</description>
<dependency><dependentAssembly><assemblyIdentity {THEMED_CONTROLS}/></dependentAssembly></dependency>
<trustInfo xmlns="urn:schemas-microsoft-com:asm.v3"><security><requestedPrivileges>
<requestedExecutionLevel level="{level}" uiAccess="{ui_access}"/>
</requestedPrivileges></security></trustInfo>
<compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1"><application>{systems}</application></compatibility>
<application xmlns="urn:schemas-microsoft-com:asm.v3"><windowsSettings>
{settings}</windowsSettings></application>
</assembly>
"#
        )
    }

    /// Each belongs to the schema of the year that brought it.
    fn settings(&self) -> String {
        let first_awareness = self.dpi_awareness.trim_end_matches("_V2");
        let is_newer = first_awareness != self.dpi_awareness;
        let rows = [
            Some((2005, "dpiAware", first_awareness)),
            is_newer.then_some((2016, "dpiAwareness", "PerMonitorV2, PerMonitor")),
            self.has_long_paths.then_some((2016, "longPathAware", "true")),
            self.is_utf8.then_some((2019, "activeCodePage", "UTF-8")),
        ];
        let line = |(year, name, value): (u32, &str, &str)| {
            let schema = format!("http://schemas.microsoft.com/SMI/{year}/WindowsSettings");
            format!("<{name} xmlns=\"{schema}\">{}</{name}>\n", escape(value))
        };
        rows.into_iter().flatten().map(line).collect()
    }
}

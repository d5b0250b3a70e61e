; A per-user installer for dist\Minutebook, which asks for no administrator. Needs Inno Setup 6.3.
#define Window "{app}\minutebook-window.exe"

[Setup]
AppId=Minutebook
AppName=Minutebook
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\Minutebook
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={#Window}
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=Minutebook-windows

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\Minutebook\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Minutebook"; Filename: "{#Window}"

; "Open with" only: no file type's default program changes.
[Registry]
Root: HKCU; Subkey: "Software\Classes\Minutebook.Meeting"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\Minutebook.Meeting\shell\open\command"; ValueType: string; ValueData: """{#Window}"" ""%1"""
Root: HKCU; Subkey: "Software\Classes\.vtt\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.srt\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.sbv\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.mp3\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.m4a\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.wav\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.ogg\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.flac\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.mp4\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.mov\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.mkv\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue
Root: HKCU; Subkey: "Software\Classes\.webm\OpenWithProgids"; ValueType: string; ValueName: "Minutebook.Meeting"; Flags: uninsdeletevalue

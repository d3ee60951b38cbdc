; The installer, for one user. pack.py defines the names that are not defined here.
; Debian builds a 64-bit installer, which Wine can run with no 32-bit libraries.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Unicode true
!endif
!include MUI2.nsh
!include LogicLib.nsh

!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Armoury"
!define CLASSES "Software\Classes"
!define CAMPAIGN "Armoury.Campaign"

Name "Armoury"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
; Large enough to see that the two programs are nearly the same.
SetCompressorDictSize 32
InstallDir "$LOCALAPPDATA\Programs\Armoury"
InstallDirRegKey HKCU "${APPS_KEY}" InstallLocation
BrandingText "Armoury ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Armoury.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open Armoury"
!define MUI_FINISHPAGE_TITLE "Armoury is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start Menu."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Armoury will be removed. Your campaigns and settings will stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program can't be opened for writing. Going on would leave it half removed.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $1 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $1
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Armoury is open. Save your work and close it, then press Retry." /SD IDCANCEL IDRETRY`
            Abort "Armoury is still open, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    ; Before anything is removed, find out whether the new folder can be written.
    CreateDirectory "$INSTDIR"
    ClearErrors
    GetTempFileName $1 "$INSTDIR"
    ${If} ${Errors}
        Abort "That folder can't be written to. Run this again, and choose one of your own."
    ${EndIf}
    Delete $1

    ; Only the older version's uninstaller knows which files were its own.
    ReadRegStr $0 HKCU "${APPS_KEY}" InstallLocation
    ${If} $0 != ""
    ${AndIf} ${FileExists} "$0\Uninstall.exe"
        !insertmacro WaitUntilClosed "$0\Armoury.exe"
        !insertmacro WaitUntilClosed "$0\armoury-cli.exe"
        ExecWait '"$0\Uninstall.exe" /S _?=$0'
        Delete "$0\Uninstall.exe"
        RMDir "$0"
    ${EndIf}

    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    File /r "${FILES}"
    ; The shortcut starts in this folder, so that campaigns aren't saved among the program's files.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Armoury.lnk" "$INSTDIR\Armoury.exe"

    WriteRegStr HKCU "${CLASSES}\.armoury" "" "${CAMPAIGN}"
    WriteRegStr HKCU "${CLASSES}\${CAMPAIGN}" "" "Armoury campaign"
    WriteRegStr HKCU "${CLASSES}\${CAMPAIGN}\DefaultIcon" "" "$INSTDIR\Armoury.exe,0"
    WriteRegStr HKCU "${CLASSES}\${CAMPAIGN}\shell\open\command" "" '"$INSTDIR\Armoury.exe" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${APPS_KEY}" DisplayName "Armoury"
    WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "$INSTDIR\Armoury.exe"
    WriteRegStr HKCU "${APPS_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed "$INSTDIR\Armoury.exe"
    !insertmacro WaitUntilClosed "$INSTDIR\armoury-cli.exe"

    ; Each file goes by name, and a folder only if it is then empty.
    !include "${REMOVALS}"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Armoury.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.armoury" ""
    ${If} $0 == "${CAMPAIGN}"
        DeleteRegKey HKCU "${CLASSES}\.armoury"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${CAMPAIGN}"
    DeleteRegKey HKCU "${APPS_KEY}"
    !insertmacro TellExplorer
SectionEnd

; The installer, for one user and without an administrator. dev.py defines VERSION, BUNDLE, ICON and OUTPUT.
; /S installs silently, /PATH puts sitemap-cli on the PATH, and /D=FOLDER comes last.

Unicode true
!ifndef NSIS_WIN32_MAKENSIS
  Target amd64-unicode ; so that Wine needs no 32-bit half
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define NAME "Sitemap Editor"
!define AUTHORS "The Sitemap Editor authors"
!define PROGRAM "$INSTDIR\sitemap-editor.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\SitemapEditor"
!define CLASSES "Software\Classes"
!define FILE_TYPE "SitemapEditor.Sitemap"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
BrandingText "${NAME} ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "${NAME}"
VIAddVersionKey /LANG=0 "ProductVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "FileDescription" "${NAME} Setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "CompanyName" "${AUTHORS}"
VIAddVersionKey /LANG=0 "LegalCopyright" "© ${AUTHORS}. MIT licence."

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Korean

LangString OnThePath ${LANG_ENGLISH} "Put the command sitemap-cli on the PATH"
LangString OnThePath ${LANG_KOREAN} "sitemap-cli 명령을 PATH에 추가"
LangString StillRunning ${LANG_ENGLISH} "${NAME} is running. Save your work and close it, then try again."
LangString StillRunning ${LANG_KOREAN} "${NAME}가 실행 중입니다. 작업을 저장하고 프로그램을 닫은 뒤 다시 시도하세요."

; A program that is running can't be opened for writing.
!macro WaitForTheEndOf FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilClosed
  !insertmacro WaitForTheEndOf "${PROGRAM}"
  !insertmacro WaitForTheEndOf "$INSTDIR\sitemap-cli.exe"
!macroend

!macro ChangeThePath HOW
  ExecWait '"${PROGRAM}" --installer-${HOW}-path'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro TellTheExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section "${NAME}"
  SectionIn RO
  !insertmacro WaitUntilClosed
  ${If} ${FileExists} "${PROGRAM}"
    RMDir /r "$INSTDIR\_internal" ; an older version's libraries must not mix with these
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so the first Open dialog
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  ; This offers it under "Open with", and leaves the default for .xml alone.
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "XML sitemap"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.xml\OpenWithProgids" "${FILE_TYPE}" ""
  !insertmacro TellTheExplorer

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "${AUTHORS}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
  ${GetSize} "$INSTDIR\_internal" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0
SectionEnd

Section /o "$(OnThePath)" PathChoice
  !insertmacro ChangeThePath joins
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "OnThePath" 1
SectionEnd

Section "-Leave the PATH if that is no longer wanted"
  ReadRegDWORD $0 HKCU "${UNINSTALL_KEY}" "OnThePath"
  ${If} $0 = 1
  ${AndIfNot} ${SectionIsSelected} ${PathChoice}
    !insertmacro ChangeThePath leaves
    DeleteRegValue HKCU "${UNINSTALL_KEY}" "OnThePath"
  ${EndIf}
SectionEnd

Function .onInit
  ReadRegDWORD $0 HKCU "${UNINSTALL_KEY}" "OnThePath"
  ${GetParameters} $1
  ClearErrors
  ${GetOptions} $1 "/PATH" $2
  ${IfNot} ${Errors}
  ${OrIf} $0 = 1
    !insertmacro SelectSection ${PathChoice}
  ${EndIf}
FunctionEnd

; Settings and recovery copies stay, and so does anything else that the user put in the folder.
Section "Uninstall"
  !insertmacro WaitUntilClosed
  !insertmacro ChangeThePath leaves
  DeleteRegValue HKCU "${CLASSES}\.xml\OpenWithProgids" "${FILE_TYPE}"
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TellTheExplorer
  Delete "$SMPROGRAMS\${NAME}.lnk"
  RMDir /r "$INSTDIR\_internal"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\sitemap-cli.exe"
  Delete "$INSTDIR\LICENSE"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd

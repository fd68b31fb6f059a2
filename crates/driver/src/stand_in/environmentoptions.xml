<?xml version="1.0" encoding="UTF-8"?>
<CONFIG>
  <EnvironmentOptions>
    <Version Value="110" Lazarus="%LAZARUS_VERSION%"/>
    <LazarusDirectory Value="%LAZARUS%"/>
    <CompilerFilename Value="%FOLDER%/fpc"/>
    <FPCSourceDirectory Value="%SOURCES%"/>
    <FppkgConfigFile Value="%FOLDER%/fppkg/fppkg.cfg"/>
    <Debugger>
      <Configs>
        <Config ConfigName="FpDebug" ConfigClass="TFpDebugDebugger" Active="True"/>
      </Configs>
    </Debugger>
  </EnvironmentOptions>
  <Desktops Count="1" ActiveDesktop="default">
    <Desktop1 Name="default">
      <Desktop FormIdCount="2">
        <FormIdList a1="ObjectInspectorDlg" a2="MessagesView"/>
      </Desktop>
      <ObjectInspectorDlg>
        <Visible Value="True"/>
      </ObjectInspectorDlg>
      <MessagesView>
        <Visible Value="True"/>
      </MessagesView>
    </Desktop1>
  </Desktops>
</CONFIG>

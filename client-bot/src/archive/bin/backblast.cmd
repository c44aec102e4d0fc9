@echo off
rem Runs a Backblast command on Windows. docs\install.md explains the JVM's flags.
setlocal DisableDelayedExpansion

set "command=%~1"
if not defined command goto usage_error
set "jar="
for %%c in (server keygen token replay --version -V) do if "%command%"=="%%c" set "jar=backblast-server.jar"
for %%c in (new swarm simulate merge play) do if "%command%"=="%%c" set "jar=backblast-bots.jar"
if "%command%"=="web" set "jar=backblast-web.jar"
for %%c in (help --help -h) do if "%command%"=="%%c" goto help
if not defined jar goto unknown

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if not exist "%java%" goto no_java

rem Our memory flags could conflict with the user's, so any of theirs replace them.
set "flags="
if "%command%"=="server" set "flags=-XX:+UseSerialGC -Xmn8m -Xms40m -XX:MinHeapFreeRatio=25 -XX:MaxInlineLevel=9 -XX:InlineSmallCode=1000"
for %%v in (JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS) do if defined %%v set "flags="

rem The command "new" prints commands to paste in another folder, and we may not be on the PATH.
set "LAUNCHER_COMMAND=%~dp0backblast.cmd"

"%java%" -Xlog:all=off:stdout -Xlog:all=warning:stderr %flags% %JAVA_OPTS% -jar "%~dp0..\lib\%jar%" %*
if %errorlevel%==9009 goto no_java
exit /b %errorlevel%

:no_java
>&2 echo backblast: cannot run "%java%"; install Java 17 or newer, or set JAVA_HOME
exit /b 1

:unknown
>&2 echo backblast: unknown command "%command%"; "backblast --help" lists the commands
exit /b 2

:usage_error
call :help >&2
exit /b 2

:help
echo Usage: backblast COMMAND [OPTIONS]
echo.
echo The commands are new, server, keygen, token, swarm, simulate, merge, play, replay and web.
echo "backblast COMMAND --help" describes one.
exit /b 0

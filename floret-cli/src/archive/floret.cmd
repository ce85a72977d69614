@echo off
rem Runs floret.jar, which lies beside this file.
rem JAVA_HOME picks the JDK. JAVA_OPTS and then FLORET_JAVA_OPTS add JVM options, such as -Xmx8g.
setlocal
set "FLORET_JAVA="
if defined JAVA_HOME set "FLORET_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "FLORET_JAVA=%%~$PATH:j"
if not exist "%FLORET_JAVA%" (
  echo floret: cannot find java; install Java 17 or later, or point JAVA_HOME at it 1>&2
  exit /b 1
)
"%FLORET_JAVA%" -XX:-UsePerfData %JAVA_OPTS% %FLORET_JAVA_OPTS% -jar "%~dp0floret.jar" %*
exit /b %ERRORLEVEL%

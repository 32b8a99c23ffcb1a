import { join, parse } from 'node:path';

/** The variables that make a folder a process's home, and the few of this process's that any program needs. */
export function homeVariables(home: string): Record<string, string> {
  return {
    PATH: process.env.PATH ?? '',
    HOME: home,
    USERPROFILE: home,
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
    ...(process.platform === 'win32' && windowsVariables(home)),
  };
}

/** On Windows, Node gives a child its own `HOMEDRIVE`, `HOMEPATH` and `TEMP` unless they are set. */
function windowsVariables(home: string): Record<string, string> {
  const drive = parse(home).root.slice(0, -1);
  const { SystemRoot = 'C:\\Windows', ComSpec = 'cmd.exe', PATHEXT = '.COM;.EXE;.BAT;.CMD' } = process.env;
  return { HOMEDRIVE: drive, HOMEPATH: home.slice(drive.length), TEMP: home, TMP: home, SystemRoot, ComSpec, PATHEXT };
}

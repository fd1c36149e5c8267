// Locates, installs and launches the browsers for the tests and the benchmark.
import { join } from 'node:path';
import * as downloads from '@puppeteer/browsers';
import puppeteer from 'puppeteer-core';
import which from 'which';
import { runTask } from './progress.ts';
import { runQuietly, ScriptError } from './run.ts';
import { CACHE_DIRECTORY, getProgramVersion } from './setup.ts';

export type Engine = 'chromium' | 'firefox';

const downloadDirectory = join(CACHE_DIRECTORY, 'browsers');
const isRoot = process.getuid?.() === 0;
const windowsDirectories = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap(
  (name) => process.env[name] ?? [],
);

const ENGINES = {
  chromium: {
    displayName: 'Chromium or Chrome',
    pathVariable: 'CHROME_PATH',
    debianPackage: 'chromium',
    download: downloads.Browser.CHROME,
    candidatePaths: [
      'chromium',
      'google-chrome',
      'google-chrome-stable',
      'chromium-browser',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      ...windowsDirectories.map((directory) =>
        join(directory, 'Google/Chrome/Application/chrome.exe'),
      ),
      ...windowsDirectories.map((directory) =>
        join(directory, 'Microsoft/Edge/Application/msedge.exe'),
      ),
    ],
  },
  firefox: {
    displayName: 'Firefox',
    pathVariable: 'FIREFOX_PATH',
    debianPackage: 'firefox-esr',
    download: downloads.Browser.FIREFOX,
    candidatePaths: [
      'firefox',
      'firefox-esr',
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      ...windowsDirectories.map((directory) => join(directory, 'Mozilla Firefox/firefox.exe')),
    ],
  },
};

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-component-update',
  // Chromium does not start as root with its sandbox enabled.
  ...(isRoot ? ['--no-sandbox'] : []),
];

/**
 * Launches a headless browser.
 * @param flags Additional command-line flags.
 * @param preferences Additional preferences, for Firefox.
 */
export async function launchBrowser(
  engine: Engine = 'chromium',
  flags: string[] = [],
  preferences: Record<string, unknown> = {},
) {
  const executablePath = await findExecutable(engine);
  if (!executablePath) throw createMissingBrowserError(engine);
  return puppeteer.launch({
    executablePath,
    browser: engine === 'firefox' ? 'firefox' : 'chrome',
    args: engine === 'firefox' ? flags : [...CHROMIUM_FLAGS, ...flags],
    extraPrefsFirefox: preferences,
    timeout: 120_000,
    protocolTimeout: 600_000,
  });
}

/** Installs `engine` if it is missing: by apt-get as root, otherwise by a download into the cache. */
export async function setUpBrowser(engine: Engine) {
  if (await findExecutable(engine)) return;
  const { displayName, debianPackage, download: browser } = ENGINES[engine];
  await runTask(`Install ${displayName}`, async () => {
    if (isRoot && getProgramVersion('apt-get')) {
      const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
      await runQuietly('apt-get', ['update'], { env });
      await runQuietly('apt-get', ['install', '--yes', debianPackage], { env });
    } else {
      const platform = downloads.detectBrowserPlatform();
      if (!platform) throw new Error('There is no download for this platform.');
      const buildId = await downloads.resolveBuildId(browser, platform, 'stable');
      await downloads.install({ browser, buildId, cacheDir: downloadDirectory });
    }
  }).catch((error) => {
    console.error(`${error}`);
    throw createMissingBrowserError(engine);
  });
}

async function findExecutable(engine: Engine) {
  const { pathVariable, candidatePaths, download } = ENGINES[engine];
  const configuredPath = process.env[pathVariable];
  if (configuredPath) {
    const path = which.sync(configuredPath, { nothrow: true });
    if (!path)
      throw new ScriptError(`${pathVariable} is ${configuredPath}, which is not an executable.`);
    return path;
  }
  const downloaded = await downloads.getInstalledBrowsers({ cacheDir: downloadDirectory });
  return (
    candidatePaths.map((path) => which.sync(path, { nothrow: true })).find(Boolean) ??
    downloaded.find(({ browser }) => browser === download)?.executablePath
  );
}

function createMissingBrowserError(engine: Engine) {
  const { displayName, pathVariable, debianPackage } = ENGINES[engine];
  return new ScriptError(
    `${displayName} is missing. Install it (on Debian: sudo apt-get install ${debianPackage}), or set ${pathVariable} to its executable.`,
  );
}

// Drives Chromium, Firefox and WebKit through one interface: open, run, click, drag, screenshot, print, close.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { decodePng, takeScreenshot } from '../support/image.js';
import { findFreePort, launchBrowser } from '../support/site.js';

async function startPuppeteerDriver(...launchArguments) {
  const browser = await launchBrowser(...launchArguments);
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    run: (script, ...args) => page.evaluate(`(${script})(...${JSON.stringify(args)})`),
    click: (point) => page.mouse.click(...point),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 4 });
      await page.mouse.up();
    },
    screenshot: () => takeScreenshot(page),
    print: () => page.pdf(),
    close: () => browser.close(),
  };
}

/** WebKitGTK uses classic WebDriver, and needs a display. */
async function startWebKitDriver() {
  if (!['WebKitWebDriver', 'xvfb-run'].every((name) => which.sync(name, { nothrow: true }))) {
    throw new Error(
      'WebKit is missing. On Debian: sudo apt-get install webkit2gtk-driver xvfb xauth',
    );
  }
  const port = await findFreePort();
  const command = ['-a', '-s', '-screen 0 1280x1024x24', 'WebKitWebDriver', `--port=${port}`];
  // A separate process group, so that one signal stops Xvfb and the browser.
  const driver = spawn('xvfb-run', command, { detached: true, stdio: 'ignore' });
  const exited = once(driver, 'exit');
  async function stop() {
    process.kill(-driver.pid);
    await exited;
  }

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  try {
    for (
      let attempt = 0;
      attempt < 300 && !(await send('GET', '/status').catch(() => false));
      attempt++
    ) {
      await sleep(100);
    }
    session = `/session/${(await send('POST', '/session', { capabilities: {} })).sessionId}`;
  } catch (error) {
    await stop();
    throw error;
  }

  const moveTo = ([x, y]) => ({ type: 'pointerMove', x, y, duration: 50 });
  const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
  const perform = (...actions) =>
    send('POST', `${session}/actions`, { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  return {
    open: (url) => send('POST', `${session}/url`, { url }),
    run: (script, ...args) =>
      send('POST', `${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    click: (point) => perform(moveTo(point), down, up),
    drag(from, to) {
      const midpoint = from.map((value, axis) => (value + to[axis]) >> 1);
      return perform(moveTo(from), down, moveTo(midpoint), moveTo(to), up);
    },
    screenshot: async () =>
      decodePng(Buffer.from(await send('GET', `${session}/screenshot`), 'base64')),
    close: () => send('DELETE', session).finally(stop),
  };
}

export const DRIVERS = {
  Chromium: ({ forcesColors } = {}) =>
    startPuppeteerDriver('chromium', forcesColors ? ['--force-high-contrast'] : []),
  Firefox: ({ forcesColors } = {}) =>
    startPuppeteerDriver(
      'firefox',
      [],
      forcesColors ? { 'browser.display.document_color_use': 2 } : {},
    ),
  WebKit: startWebKitDriver,
};

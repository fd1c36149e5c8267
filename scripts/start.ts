// npm start [-- --quick] [-- --port 3000]
import { parseArgs } from 'node:util';
import { setUpAndBuild } from './lib/project.ts';
import { ScriptError, runScript } from './lib/run.ts';

const DEFAULT_PORT = 8080;

await runScript(async () => {
  const { values } = parseArgs({
    options: { quick: { type: 'boolean' }, port: { type: 'string' } },
  });
  await setUpAndBuild({ quick: values.quick, declarations: false });

  const { startServer } = await import('./lib/server.ts');
  const requestedPort = values.port ?? process.env.PORT;
  const { url } = await startServer({ port: Number(requestedPort || DEFAULT_PORT) }).catch(
    (error) => {
      if (requestedPort)
        throw new ScriptError(`Cannot serve on port ${requestedPort}: ${error.message}`);
      return startServer();
    },
  );
  console.log(`
  Demo        ${url}
  Playground  ${url}www/playground/
  Examples    ${url}examples/

Ctrl+C stops the server.`);
});

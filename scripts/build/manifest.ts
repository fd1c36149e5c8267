// Generates the custom elements manifest from the option schema and the element's types.
import ts from 'typescript';
import { toAttributeName, formatType, type Option } from './options.ts';

const TAG_NAME = 'lowpoly-sphere';
const MODULE_PATH = 'dist/element.js';
const CLASS_NAME = 'LowpolySphereElement';
const TYPES_FILE = 'www/lib/element/types.ts';

export function generateManifest(table: Option[]) {
  const options = table.map((option) => ({
    name: option.name,
    description: option.doc,
    type: { text: formatType(option) },
    ...(option.default !== null && { default: JSON.stringify(option.default) }),
  }));
  const { members, events } = readElementTypes();
  const element = {
    kind: 'class',
    name: CLASS_NAME,
    tagName: TAG_NAME,
    customElement: true,
    description: 'A lit low-poly sphere on a 2D canvas.',
    superclass: { name: 'HTMLElement' },
    attributes: options.map((option) => ({
      ...option,
      name: toAttributeName(option.name),
      fieldName: option.name,
    })),
    members: [
      ...options.map((option) => ({
        kind: 'field',
        ...option,
        attribute: toAttributeName(option.name),
      })),
      ...members,
    ],
    events,
    slots: [
      {
        name: 'hotspot',
        description: 'Pinned to data-marker, data-face, or data-latitude and data-longitude.',
      },
      {
        name: '',
        description: 'Fallback content, shown until the first frame and if rendering fails.',
      },
    ],
  };
  const definition = {
    kind: 'custom-element-definition',
    name: TAG_NAME,
    declaration: { name: CLASS_NAME, module: MODULE_PATH },
  };
  return {
    schemaVersion: '2.1.0',
    modules: [
      {
        kind: 'javascript-module',
        path: MODULE_PATH,
        declarations: [element],
        exports: [definition],
      },
    ],
  };
}

function readElementTypes() {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const program = ts.createProgram([TYPES_FILE], options);
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(TYPES_FILE)!;

  /** Lists the properties of interface `name`, excluding those inherited from the DOM. */
  function listProperties(name: string) {
    const declaration = source.statements
      .filter(ts.isInterfaceDeclaration)
      .find((node) => node.name.text === name);
    if (!declaration) throw new Error(`${TYPES_FILE} has no interface ${name}`);
    return checker
      .getTypeAtLocation(declaration)
      .getProperties()
      .filter(({ declarations = [] }) =>
        declarations.some((node) => !node.getSourceFile().isDeclarationFile),
      );
  }

  const describeType = (type: ts.Type) => ({ text: checker.typeToString(type) });
  const describeSymbol = (symbol: ts.Symbol) => ({
    name: symbol.name,
    description: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
  });

  return {
    events: listProperties('LowpolySphereEventMap').map((symbol) => ({
      ...describeSymbol(symbol),
      type: describeType(checker.getTypeOfSymbol(symbol)),
    })),
    members: listProperties('LowpolySphereMembers').map((symbol) => {
      const type = checker.getTypeOfSymbol(symbol);
      const [call] = type.getCallSignatures();
      return call
        ? {
            kind: 'method',
            ...describeSymbol(symbol),
            return: { type: describeType(call.getReturnType()) },
          }
        : { kind: 'field', ...describeSymbol(symbol), type: describeType(type), readonly: true };
    }),
  };
}

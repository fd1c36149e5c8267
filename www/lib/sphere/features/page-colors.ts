// Keeps colours that depend on the page current: var(), currentColor, light-dark(), system colours.
import { isElement } from '../../canvas.ts';
import { ColorProbe } from '../../color/probe.ts';
import type { SphereError } from '../../errors.ts';
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';

/** Matches the functions and keywords that need the cascade. No named colour contains these. */
const PAGE_COLOR =
  /(var|env|attr|if|dark)\(|current|text|canvas|button|field|highlight|item|mark|accent/i;

interface PageColor {
  probe: ColorProbe;
  /** The absolute colour that the scene last got, or that it rejected. */
  value?: string;
}

export function createPageColors(sphere: SphereController): Feature {
  const { canvas } = sphere;
  if (!isElement(canvas)) return {};
  /** By option, then by text. A rejected colour stays, because its variable may get defined. */
  const colorsByOption = new Map<string, Map<string, PageColor>>();
  /** The values read for the update in progress, which may yet be rejected. */
  const candidateValues = new Map<PageColor, string>();
  let mediaQueries: MediaQueryList[] | undefined;

  const syncWithPage = () => sphere.syncWithPage();

  const watchColor = (text: string) => {
    // Forced colours are used values, so they start no transition.
    mediaQueries ??= ['(forced-colors)', '(prefers-color-scheme:dark)'].map((query) =>
      Object.assign(matchMedia(query), { onchange: syncWithPage }),
    );
    // Every probe reports a theme change, and the first report updates them all.
    const color: PageColor = {
      probe: new ColorProbe(canvas, text, () => {
        if (color.value !== color.probe.read()) syncWithPage();
      }),
    };
    return color;
  };

  /** Attaches the probe first, because a DOM morphing library may have removed it. */
  const readProbe = (probe: ColorProbe) => {
    probe.attach(sphere.shadowRoot ?? canvas);
    return probe.read();
  };

  return {
    prepareOptions: () => candidateValues.clear(),

    resolveColor(text, name) {
      if (!PAGE_COLOR.test(text)) return text;
      const colors = colorsByOption.get(name) ?? new Map<string, PageColor>();
      const color = colors.get(text) ?? watchColor(text);
      colorsByOption.set(name, colors.set(text, color));
      // A canvas outside the document has no computed style, so it keeps its last colour, or
      // the text goes to the context-free parser.
      const value = readProbe(color.probe) || (color.value ?? text);
      color.value ??= value;
      candidateValues.set(color, value);
      return value;
    },

    onOptionsChange(given) {
      for (const [name, colors] of colorsByOption) {
        if (!(name in given)) continue;
        for (const [text, color] of colors) {
          color.value = candidateValues.get(color);
          if (color.value) continue;
          color.probe.dispose();
          colors.delete(text);
        }
        if (!colors.size) colorsByOption.delete(name);
      }
      // The same text may now stand for another colour.
      if (candidateValues.size) sphere.invalidate();
    },

    onPageChange() {
      if (!canvas.isConnected) return;
      const changedNames = new Set<string>();
      for (const [name, colors] of colorsByOption) {
        for (const color of colors.values()) {
          if (color.value !== (color.value = readProbe(color.probe))) changedNames.add(name);
        }
      }
      for (const name of changedNames) {
        try {
          sphere.setOptions({ [name]: sphere.options.explicitValues[name] });
        } catch (error) {
          if (!sphere.isDisposed) sphere.reportError(error as SphereError);
        }
      }
      if (changedNames.size) sphere.onPageColorChange?.();
    },

    onDispose() {
      for (const colors of colorsByOption.values()) {
        for (const { probe } of colors.values()) probe.dispose();
      }
      for (const query of mediaQueries ?? []) query.onchange = null;
    },
  };
}

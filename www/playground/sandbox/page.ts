// Assembles the sandbox page.
import type { SphereOptions } from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import { createButton, getErrorMessage, h, onAbort } from '../dom.ts';
import { createWorkbench } from '../editor/workbench.ts';
import { resolvePageColors } from './colors.ts';
import { createCopyPanel } from './copy-panel.ts';
import { DesignEditor } from './design-editor.ts';
import { createDownloadPanel } from './downloads.ts';
import { acceptFileDrop, inlineImages } from './images.ts';
import { assertWithinLimits, findCostWarning } from './limits.ts';
import { createMarkerTool } from './marker-tool.ts';
import { createOptionPanel } from './option-panel.ts';
import { createPresetStrip } from './presets.ts';
import { Preview } from './preview.ts';
import { CODE_DRAFT_KEY, loadDesign, reloadRoute, Session, type Design } from './session.ts';
import { createDefaultCode } from './snippets.ts';
import { createStatus } from './status.ts';

/** `routePath` is the part of the URL fragment after `#sandbox/`. */
export async function showSandbox(page: HTMLElement, routePath: string, signal: AbortSignal) {
  // `#sandbox/` is a truncated link, unlike `#sandbox`.
  const link = location.hash === '#sandbox' ? undefined : routePath;
  const status = createStatus(signal);
  const preview = new Preview(signal, status.showError);
  page.className = 'sandbox';
  page.append(preview.element);

  const session = new Session(signal);
  const { design, errorNotice } = await openDesign(link, preview, session);
  const defaultCode = createDefaultCode(await inlineImages(preview.options));
  if (signal.aborted) return;

  const editor = new DesignEditor(design, preview, session, {
    onChange: updateControls,
    onStorageFailure: () => status.showError('This browser is not saving your edits.'),
  });
  preview.onPoseChange = () => editor.commit('pose');
  // A link that did not open stays in the address bar until the first edit.
  if (!errorNotice) session.saveEntry(editor.design);

  const workbench = createWorkbench({
    draftKey: design.isLinked ? undefined : CODE_DRAFT_KEY,
    defaultCode,
    initialCode: design.code ?? defaultCode,
    signal,
    onEdit: () => editor.setCode(workbench.getEditedCode()),
  });
  const markerTool = createMarkerTool();
  preview.onClick = (sphere, point) =>
    status.runAction(async () => {
      const changes = markerTool.getClickChanges(sphere, preview.options, point);
      if (changes) await editor.updateOptions(changes);
    });
  const optionPanel = createOptionPanel(
    (name) => editor.getInputCallbacks(name),
    markerTool.element,
  );
  const presets = createPresetStrip(signal, (options) =>
    status.runAction(() => editor.loadPreset(options)),
  );
  const moveInHistory = (offset: -1 | 1) => status.runAction(() => editor.moveInHistory(offset));
  const undoButton = createButton('Undo', () => moveInHistory(-1));
  const redoButton = createButton('Redo', () => moveInHistory(1));

  function updateControls() {
    const { options } = preview;
    optionPanel.update(editor.panelState);
    presets.update(options);
    undoButton.ariaDisabled = String(!editor.history.canUndo);
    redoButton.ariaDisabled = String(!editor.history.canRedo);
    // The editor's frame has no network access, so its code needs the images inline.
    void inlineImages(options).then((inlined) => {
      if (options !== preview.options) return;
      workbench.setDefaultCode(createDefaultCode(inlined));
    });
  }

  const copyPanel = createCopyPanel(() => {
    preview.capturePose(true);
    return editor.design;
  }, status.runAction);
  const downloadPanel = createDownloadPanel(() => {
    const options = resolvePageColors(preview.options, preview.element) as SphereOptions;
    return { ...options, yaw: preview.sphere?.options.yaw };
  }, status.runAction);

  acceptFileDrop(preview.element, (file) => status.runAction(() => editor.importImage(file)));
  addUndoListeners(editor, moveInHistory, signal);
  page.replaceChildren(
    h('header', {}, h('h1', { tabindex: -1 }, 'Sandbox'), undoButton, redoButton),
    errorNotice ?? (design.isLinked ? createLinkedNotice() : ''),
    presets.element,
    h(
      'div',
      { class: 'workspace' },
      h('div', { class: 'preview-pane' }, preview.element),
      optionPanel.element,
    ),
    h('div', { class: 'export-panels' }, copyPanel, downloadPanel),
    h('h2', {}, 'Code'),
    h('p', {}, 'This code follows the controls until you edit it. Links include your edits.'),
    workbench.element,
    status.element,
  );
  updateControls();
  // A page restored from the back/forward cache is not rebuilt.
  addEventListener('pageshow', () => void editor.applyPendingText(), { signal });
  await editor.applyPendingText();
}

function addUndoListeners(
  { history }: DesignEditor,
  moveInHistory: (offset: -1 | 1) => unknown,
  signal: AbortSignal,
) {
  // Each gesture is one undo step, however many input events it fires.
  addEventListener('pointerdown', () => history.closeGroup(), { signal, capture: true });
  function onKeyDown(event: KeyboardEvent) {
    if (!event.repeat) history.closeGroup();
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    // Text fields and the code editor have their own undo.
    if ((event.target as Element).closest('[type=text], textarea, .workbench')) return;
    event.preventDefault();
    moveInHistory(key === 'y' || event.shiftKey ? 1 : -1);
  }
  addEventListener('keydown', onKeyDown, { signal, capture: true });
  addEventListener('pagehide', () => history.save(), { signal });
  onAbort(signal, () => history.save());
}

function createLinkedNotice() {
  const ownLink = h('a', { href: '#sandbox' }, 'Your own design');
  return h(
    'p',
    { class: 'linked-notice' },
    'Opened from a link. ',
    ownLink,
    ' is kept separately.',
  );
}

/** Shows the whole design of this history entry, or else the defaults and a notice. */
async function openDesign(link: string | undefined, preview: Preview, session: Session) {
  let noticeContent: (string | Node)[];
  try {
    const { design, isTrusted } = await loadDesign(link);
    assertWithinLimits(design.options);
    const warning = isTrusted ? undefined : await findCostWarning(design.options);
    if (!warning) {
      await preview.replaceOptions(design.options);
      return { design };
    }
    const openButton = createButton('Open anyway', () => {
      session.saveEntry(design);
      reloadRoute();
    });
    noticeContent = [`This link may be slow to render: ${warning}. `, openButton];
  } catch (error) {
    const reason = getErrorMessage(error).replace(/\.$/, '');
    noticeContent = [`This link cannot be opened: ${reason}. The defaults are shown instead.`];
  }
  await preview.replaceOptions({});
  const design: Design = { options: {}, pendingText: {}, isLinked: link !== undefined };
  return { design, errorNotice: h('p', { class: 'notice', role: 'alert' }, ...noticeContent) };
}

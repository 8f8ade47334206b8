// A part of Monaco that it ships no types for.

declare module 'monaco-editor/platform/clipboard/browser/clipboardService' {
  export const BrowserClipboardService: {
    prototype: { installWebKitWriteTextWorkaround: () => void };
  };
}

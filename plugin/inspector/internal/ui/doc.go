// Package ui is the inspector's immediate-mode toolkit. Between [UI.Begin] and [UI.End], widgets read the input and
// add to a list of triangles and texts, which needs no display; [Canvas.Draw] then shows the list.
//
//   - Controls: [UI.Button], [UI.Checkbox], [UI.DropDown], [UI.List], [Splitter].
//   - Text to edit: [UI.TextField] for a value that is committed, [UI.Field] for a filter, [UI.Focus].
//   - Text to read: [Canvas.Label], [UI.Paragraph], [UI.EmptyView], [UI.Tooltip], [UI.Explain].
//   - Popups: [UI.OpenMenu], [UI.OpenPalette], [UI.OpenPrompt], [UI.Confirm]. A view opens one and forgets it; it
//     hides the input from the views, and calls back in End.
//   - The mouse: [UI.Clicked], [UI.DoubleClicked], [UI.RightClicked], [UI.PressedIn], [UI.Pan], [Drag], [Band].
//   - The keyboard: [UI.Shortcut], and [UI.Clipboard].
//   - Wires: [UI.Wire], [UI.Curve], [Canvas.Arrow], [UI.OverLine].
//
// A frame in which nothing changes allocates nothing. To keep that, build a popup's choices only when opening it,
// and put ids and labels together with [Phrases].
//
// # Why not ebitenui
//
// The inspector runs inside somebody else's game, and is tested without a display. With ebitenui v0.7.3:
//
//   - Input is global. Of two instances, only the one that updates first sees a click, so the inspector and a game
//     that uses ebitenui for its own menus would take clicks from each other.
//   - A test can inject the mouse, but keys, typed text and the wheel come only from Ebitengine.
//   - Drawing twenty unchanged buttons allocates about 600 times a frame.
//   - Its text field has no clipboard, input methods or undo, and does not know graphemes.
package ui

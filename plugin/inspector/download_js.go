package inspector

import "syscall/js"

// download hands a file to the browser, which saves it or asks where to.
func download(name string, data []byte) {
	window := js.Global()
	bytes := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	url := window.Get("URL").Call("createObjectURL", window.Get("Blob").New([]any{bytes}))
	link := window.Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
}

var objectToLeaving = js.FuncOf(func(_ js.Value, arguments []js.Value) any {
	arguments[0].Call("preventDefault")
	return nil
})

// askBeforeLeaving sets whether the browser asks before it leaves the page, which would lose the edits in memory.
func askBeforeLeaving(ask bool) {
	method := "removeEventListener"
	if ask {
		method = "addEventListener"
	}
	js.Global().Call(method, "beforeunload", objectToLeaving)
}

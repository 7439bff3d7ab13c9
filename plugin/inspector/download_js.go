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

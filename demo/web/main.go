// Web builds the demo for the browser, and serves it to this machine alone.
package main

import (
	"flag"
	"log"
	"net"
	"net/http"
)

func main() {
	folder := flag.String("folder", "build/web", "the `folder` to build in")
	port := flag.String("port", "8080", "the `port` on localhost")
	flag.Parse()

	if err := build(*folder); err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", *port))
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Play at http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, http.FileServer(http.Dir(*folder))))
}

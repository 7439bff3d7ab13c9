// Web serves the demo's browser build to this machine alone. make web builds it and runs this.
package main

import (
	"flag"
	"log"
	"net"
	"net/http"
)

func main() {
	folder := flag.String("folder", "build/web", "the `folder` to serve")
	port := flag.String("port", "8080", "the `port` on localhost")
	flag.Parse()

	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", *port))
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Play at http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, http.FileServer(http.Dir(*folder))))
}

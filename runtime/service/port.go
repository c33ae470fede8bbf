package service

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync"
	"time"
)

// handedOut belongs to the process, as ports do: one that was handed out is
// still free for the system until its server binds it.
var handedOut sync.Map

func loopbacks() [2]string { return [...]string{"127.0.0.1", "::1"} }

// FreePort returns a port on which nothing listens, and never the same one twice.
func FreePort() (int, error) {
	for range 1000 {
		listener, err := net.Listen("tcp4", "127.0.0.1:0")
		if err != nil {
			return 0, err
		}
		port := listener.Addr().(*net.TCPAddr).Port
		listener.Close()
		if _, used := handedOut.LoadOrStore(port, true); !used && checkFree(port) == nil {
			return port, nil
		}
	}
	return 0, errors.New("every free port has been used")
}

// checkFree keeps a stranger on the port from being tested in the service's place.
func checkFree(port int) error {
	for _, host := range loopbacks() {
		if address := net.JoinHostPort(host, strconv.Itoa(port)); isOpen(address) {
			return fmt.Errorf("cannot use port %d: it is already taken (%s answers); stop that program, or leave port out", port, address)
		}
	}
	return nil
}

func isOpen(address string) bool {
	// Windows takes seconds to report a closed port; an open one on loopback answers at once.
	conn, err := net.DialTimeout("tcp", address, 250*time.Millisecond)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

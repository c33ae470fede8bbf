package http

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"skilltest/dsl/skill"
)

const (
	// idleTime is below the shortest keep-alive in common use, gunicorn's 2 s,
	// so that no request is sent just as its server hangs up.
	idleTime       = 1500 * time.Millisecond
	idlePerHost    = 4096
	largestHeaders = 1 << 20
)

// tlsFiles is a tls block.
type tlsFiles struct {
	ca, cert, key string
	insecure      bool
}

// transports holds a pool of connections for each tls block.
type transports struct {
	mu    sync.Mutex
	pools map[tlsFiles]*http.Transport
}

func (t *transports) get(files tlsFiles) (*http.Transport, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if pool := t.pools[files]; pool != nil {
		return pool, nil
	}
	config, err := files.config()
	if err != nil {
		return nil, err
	}
	t.pools[files] = &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		TLSClientConfig:        config,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true, // net/http would hide the reply's Content-Encoding and Content-Length
		MaxIdleConnsPerHost:    idlePerHost,
		IdleConnTimeout:        idleTime,
		MaxResponseHeaderBytes: largestHeaders,
	}
	return t.pools[files], nil
}

func (f tlsFiles) config() (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: f.insecure, ClientSessionCache: tls.NewLRUClientSessionCache(0)}
	if f.ca != "" {
		authorities, err := readPEM(f.ca)
		if err != nil {
			return nil, fmt.Errorf("tls ca: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("tls ca: %s holds no PEM certificate", f.ca)
		}
	}
	if f.cert != "" {
		cert, certErr := readPEM(f.cert)
		key, keyErr := readPEM(cmp.Or(f.key, f.cert))
		pair, pairErr := tls.X509KeyPair(cert, key)
		if err := cmp.Or(certErr, keyErr, pairErr); err != nil {
			return nil, errors.New("tls cert and key: " + err.Error())
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

func readPEM(path string) ([]byte, error) {
	data, err := skill.ReadFile(path)
	return []byte(skill.DecodeText(data)), err
}

package service

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

var errInterrupted = errors.New("was interrupted while it started")

// awaitReady polls at a twentieth of the time waited so far, so that a quick server is seen at once.
func (s *Service) awaitReady(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, s.config.Timeout)
	defer cancel()
	began := time.Now()
	var problem error
	for {
		latest := s.probe(limited)
		if latest == nil {
			return nil
		}
		if problem == nil || limited.Err() == nil {
			problem = latest
		}
		select {
		case <-s.Done():
			return s.earlyExit()
		case <-limited.Done():
			if ctx.Err() != nil {
				return errInterrupted
			}
			return fmt.Errorf("was not ready within %s: %w", s.config.Timeout, problem)
		case <-time.After(min(2*time.Millisecond+time.Since(began)/20, 100*time.Millisecond)):
		}
	}
}

func (s *Service) earlyExit() error {
	code, err := s.process.Wait()
	if code == 0 {
		return errors.New("exited with code 0 before it was ready; its command must stay in the foreground")
	}
	return fmt.Errorf("exited before it was ready (%s)", ending(code, err))
}

func (s *Service) probe(ctx context.Context) error {
	for _, host := range loopbacks() {
		if isOpen(s.address(host)) {
			s.host = host
			return s.askReady(ctx)
		}
	}
	return fmt.Errorf("nothing listens on port %d, which the command is given as PORT and self.port", s.config.Port)
}

func (s *Service) askReady(ctx context.Context) error {
	if s.config.Ready == "" {
		return nil
	}
	// A request that a starting server accepts and then forgets must not use up the whole time.
	ctx, cancel := context.WithTimeout(ctx, max(s.config.Timeout/3, time.Second))
	defer cancel()
	path := "/" + strings.TrimPrefix(s.config.Ready, "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL()+path, nil)
	if err != nil {
		return err
	}
	direct := &http.Transport{DisableKeepAlives: true} // no proxy, and no redirect
	reply, err := direct.RoundTrip(request)
	if ctx.Err() != nil && err != nil {
		return fmt.Errorf("GET %s was not answered", path)
	} else if err != nil {
		return fmt.Errorf("GET %s: %w", path, err)
	}
	reply.Body.Close()
	if reply.StatusCode >= http.StatusBadRequest && (!s.config.readyIsGuess || reply.StatusCode == http.StatusServiceUnavailable) {
		return fmt.Errorf("GET %s answers %s", path, reply.Status)
	}
	return nil
}

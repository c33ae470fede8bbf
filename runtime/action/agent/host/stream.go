package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

const maxLineShown = 200

// errEnough stops a program whose run has already told all that the job asks.
var errEnough = errors.New("the run has gone far enough")

// stream decodes a program's lines as they come, so that a run can be cut short.
type stream struct {
	session *session
	driver  driver
	all     strings.Builder
	decoded int // bytes of all
	lines   int
}

func (s *stream) Write(data []byte) (int, error) {
	from := s.all.Len()
	if from+len(data) > maxOutput {
		return 0, fmt.Errorf("it printed more than %d MiB", maxOutput>>20)
	}
	s.all.Write(data)
	for !s.session.TextOnly {
		length := strings.IndexByte(s.all.String()[from:], '\n') + 1
		if length == 0 {
			break
		}
		from += length
		if err := s.decodeTo(from); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// flush decodes a last line that has no line end.
func (s *stream) flush() error { return s.decodeTo(s.all.Len()) }

func (s *stream) decodeTo(end int) error {
	line := strings.TrimSpace(strings.TrimPrefix(s.all.String()[s.decoded:end], "\uFEFF"))
	s.decoded, s.lines = end, s.lines+1
	isObject := strings.HasPrefix(line, "{")
	if line == "" || !isObject && s.session.host.Kind.IsAgentProgram() {
		return nil // a wrapper's or an updater's notice
	}
	// A line that cannot be read may be a call that a check forbids.
	if !isObject || !json.Valid([]byte(line)) {
		if len(line) > maxLineShown { // part of a secret could not be masked
			line = "--keep leaves the output to look at"
		}
		return fmt.Errorf("line %d of its output is not a JSON event: %s", s.lines, line)
	}
	s.driver.decode(gjson.Parse(line))
	if s.session.mustStop() {
		return errEnough
	}
	return nil
}

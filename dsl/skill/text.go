package skill

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the most that ReadFile reads.
const MaxFileSize = 4 << 20

// DecodeText turns a file's bytes into text: UTF-8, or UTF-16 with a byte-order mark.
func DecodeText(data []byte) string {
	// These decoders replace what is malformed and never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(text)
}

// UnifyLineEnds turns CRLF and CR into LF.
func UnifyLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// ReadFile reads one of a skill's files. It refuses a huge one, and a pipe or
// device, which a link can point to and which would never end.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, MaxFileSize>>20)
	}
	return os.ReadFile(path)
}

func encodingFault(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return "the file is UTF-16"
	case !utf8.Valid(data), bytes.IndexByte(data, 0) >= 0:
		return "the file is not UTF-8 text"
	}
	return ""
}

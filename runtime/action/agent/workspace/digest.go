package workspace

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// maxText is the size above which a file is never taken for text.
const maxText = 4 << 20

// Precision says which differences between files count.
type Precision uint8

const (
	// Exact counts every byte, and whether a file is executable.
	Exact Precision = iota
	// Portable counts the bytes alone, since Windows has no such mode.
	Portable
	// PortableText also reads CRLF as LF, for a checkout that converted its text files.
	PortableText
)

// Digests hashes each file once, for as long as it stays the same. The zero value is ready.
type Digests struct{ files sync.Map }

type fileVersion struct {
	source   string
	size     int64
	modified time.Time
	asText   bool
}

// Of returns a digest of the tree's names and contents. Not every checkout has
// empty folders, or installed packages, which are left to the lock file beside them.
func (d *Digests) Of(tree Tree, precision Precision) (string, error) {
	sum := sha256.New()
	for _, file := range tree {
		if precision != Exact && (file.Mode.IsDir() || strings.Contains("/"+file.Path, "/node_modules/")) {
			continue
		}
		content, mode := file.Content, file.Mode
		if precision != Exact {
			mode = mode.Type()
		}
		if file.Source != "" {
			version := fileVersion{file.Source, file.size, file.modified, precision == PortableText && file.size <= maxText}
			digest, _ := d.files.LoadOrStore(version, sync.OnceValues(version.digest))
			var err error
			if content, err = digest.(func() (string, error))(); err != nil {
				return "", err
			}
		}
		fmt.Fprintf(sum, "%q %d %q\n", file.Path, uint32(mode), content)
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// OfFile returns a digest of one file's bytes, or "" if it cannot be read.
func (d *Digests) OfFile(name string) string {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	sum, _ := d.Of(Tree{{Source: name, size: info.Size(), modified: info.ModTime()}}, Exact)
	return sum
}

func (v fileVersion) digest() (string, error) {
	file, err := os.Open(v.source)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var content io.Reader = file
	if v.asText {
		data, err := io.ReadAll(file)
		if err != nil {
			return "", err
		}
		if isText(data) {
			data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
		content = bytes.NewReader(data)
	}
	sum := sha256.New()
	_, err = io.Copy(sum, content)
	return hex.EncodeToString(sum.Sum(nil)), err
}

func isText(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

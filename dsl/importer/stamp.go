package importer

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"skilltest/dsl/importer/jsondoc"
)

const stampPrefix = "# Imported from "

// Stamp is the first line of an imported spec. It says which file, in which state, the spec stands for.
type Stamp struct {
	Path   string // absolute
	Digest string
}

// File gives the HCL as a laid-out file for a folder, with its stamp.
func (s *Spec) File(dir string) string {
	name := relative(absolute(dir), absolute(s.Path))
	return fmt.Sprintf("%s%q (%s).\n# Paths are relative to this file.\n\n%s", stampPrefix, name, Digest(s.Doc), hclwrite.Format([]byte(s.HCL)))
}

// Digest stands for a file's content, however it is laid out or encoded.
func Digest(doc *jsondoc.Doc) string {
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(doc.Text)) != nil {
		return ""
	}
	sum := sha256.Sum256(compact.Bytes())
	return fmt.Sprintf("%x", sum[:4])
}

// ReadStamp reads the stamp at the start of a spec in dir.
func ReadStamp(dir, start string) (Stamp, bool) {
	rest, stamped := strings.CutPrefix(start, stampPrefix)
	quoted, err := strconv.QuotedPrefix(rest)
	if !stamped || err != nil {
		return Stamp{}, false
	}
	name, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	digest, _, _ := strings.Cut(strings.TrimPrefix(rest[len(quoted):], " ("), ")")
	return Stamp{filepath.Join(dir, name), digest}, true
}

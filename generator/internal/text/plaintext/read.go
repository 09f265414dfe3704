// Package plaintext reads the text files that people write, however their editor or shell saved them.
//
// UTF-8 goes in, or UTF-16 with its byte order mark; no other encoding can be told for certain. What comes out is valid
// UTF-8 with "\n" for every line ending and no mark. No error quotes a file's content.
package plaintext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the text of the file at path, which may hold at most limit bytes. Its errors name the path.
func Read(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s: this is a folder; name a file", path)
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	if err != nil {
		return "", err
	}
	if n, _ := file.Read(make([]byte, 1)); n > 0 {
		return "", fmt.Errorf("%s: the file is larger than the limit of %s; check that it is the right one", path, size(limit))
	}
	text, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

func size(n int64) string {
	if n >= 1<<20 && n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// Decode returns the text that data holds.
func Decode(data []byte) (string, error) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // neither decoder fails
	if !utf8.Valid(text) {
		text, _, _ = transform.Bytes(encoding.UTF8Validator, text) // which stops at the fault
		return "", fmt.Errorf("line %d is not valid UTF-8; open the file in an editor and save it as UTF-8", 1+bytes.Count(text, []byte("\n")))
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return "", errors.New("the file holds NUL bytes, so it is not UTF-8 text; save it as UTF-8")
	}
	return tidy(string(text)), nil
}

// Salvage is Decode for a package's metadata, which installers accept with any bytes in it. What is not valid is replaced.
func Salvage(data string) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), data) // neither decoder fails
	return tidy(strings.ToValidUTF8(text, "\uFFFD"))
}

// tidy unifies line endings, and drops what joining and converting files on Windows leaves: a second mark, CR CR LF,
// a final Ctrl-Z.
func tidy(text string) string {
	text = strings.TrimSuffix(strings.TrimLeft(text, "\ufeff"), "\x1a")
	for _, ending := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, ending, "\n")
	}
	return text
}

package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/annals-archive/annals/generator/internal/parallel"
)

// Damage is the error for a record that cannot be trusted.
type Damage struct {
	Path   string
	Reason string
}

func (d *Damage) Error() string {
	return fmt.Sprintf("the record %s is damaged (%s)", d.Path, d.Reason)
}

// encodeRecord returns a record's bytes: a line with the format and a checksum, head as a line of JSON, and body compressed.
func encodeRecord(head any, body items) (data []byte, id string, err error) {
	content, err := json.Marshal(head)
	if err != nil {
		return nil, "", err
	}
	content, err = compress(append(content, '\n'), body)
	if err != nil {
		return nil, "", err
	}
	id = recordID(Format, content)
	return append(fmt.Appendf(nil, "annals-record %d %s\n", Format, id), content...), id, nil
}

// recordID is a record's checksum. From format 2 on it covers the format's number, so that damage to that digit cannot
// have a record read as another format.
func recordID(format int, content []byte) string {
	if format == 1 {
		return checksum(content)
	}
	return checksum(fmt.Append(nil, format, " ", checksum(content)))
}

func checksum(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

// writeRecord writes a record and passes it to take as it reads back. JSON mends invalid UTF-8, and the build that wrote a
// record must see what later builds will.
func writeRecord(path string, head any, body items, take func(recordFile) error) error {
	data, _, err := encodeRecord(head, body)
	if err != nil {
		return err
	}
	if err := writeFile(path, data); err != nil {
		return err
	}
	file, err := readRecord(path)
	if err != nil {
		return err
	}
	return take(file)
}

// recordFile is a record whose checksum holds.
type recordFile struct {
	path, id   string
	format     int
	head       []byte // JSON
	compressed []byte
}

// readRecord checks the record at path. Its error is a *Damage, or wraps ErrNewerFormat.
func readRecord(path string) (recordFile, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return recordFile{}, &Damage{path, "it is missing"}
	} else if err != nil {
		return recordFile{}, &Damage{path, err.Error()}
	}
	return parseRecord(path, data)
}

func parseRecord(path string, data []byte) (recordFile, error) {
	var format int
	var id string
	first, content, _ := bytes.Cut(data, []byte("\n"))
	_, err := fmt.Sscanf(string(first), "annals-record %d %s", &format, &id)
	if format > Format {
		return recordFile{}, fmt.Errorf("the record %s (format %d) %w", path, format, ErrNewerFormat)
	}
	if err != nil || id != recordID(format, content) {
		return recordFile{}, &Damage{path, "its checksum does not match"}
	}
	head, compressed, _ := bytes.Cut(content, []byte("\n"))
	return recordFile{path, id, format, head, compressed}, nil
}

func (s recordFile) decodeHead(head any) error {
	if err := json.Unmarshal(s.head, head); err != nil {
		return &Damage{s.path, err.Error()}
	}
	return nil
}

// readHeads checks many records side by side, and passes the sound ones to take in order, without their bodies.
func readHeads(paths []string, take func(recordFile) error) (damaged []*Damage, err error) {
	files, faults := make([]recordFile, len(paths)), make([]error, len(paths))
	parallel.For(len(paths), func(i int) {
		files[i], faults[i] = readRecord(paths[i])
		files[i].head, files[i].compressed = bytes.Clone(files[i].head), nil
	})
	for i, err := range faults {
		if err == nil {
			err = take(files[i])
		}
		var damage *Damage
		if errors.As(err, &damage) {
			damaged = append(damaged, damage)
		} else if err != nil {
			return nil, err
		}
	}
	return damaged, nil
}

const unfinished = ".unfinished-"

// writeFile puts data at path, whole or not at all. A file that already holds it is left alone.
func writeFile(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return replace(path, func(file *os.File) error {
		if _, err := file.Write(data); err != nil {
			return err
		}
		return file.Sync()
	})
}

func replace(path string, fill func(*os.File) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot write to the store: %w", err)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), unfinished)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(fill(file), file.Chmod(0o644), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// recordsIn returns the paths of the files in dir that have an ending. It passes over hidden ones, such as the "._" twins
// that macOS adds to a copy.
func recordsIn(dir, ending string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the store: %w", err)
	}
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") && strings.HasSuffix(name, ending) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, nil
}

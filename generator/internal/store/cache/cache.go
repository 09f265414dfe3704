// Package cache keeps results that can be computed again. Each is one file, named by a hash of all that it was computed
// from, so a file is never out of date: it is either asked for or swept away.
//
// A file holds pieces, which can be read one at a time, and a head, which says where they are. It ends with the head's
// length and a checksum. One that fails the check, as after a kill, counts as missing.
package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
)

// Folder is the path of a folder of results.
type Folder string

func (f Folder) path(key Key) string { return filepath.Join(string(f), hex.EncodeToString(key[:])) }

// Piece is the place of a value in a File.
type Piece struct{ Offset, Length int64 }

// File is a result whose checksum held when it was opened.
type File struct {
	Key  Key
	path string
}

// Open decodes the head of the result with a key, and reports whether there is a sound one.
func (f Folder) Open(key Key, head any) (File, bool) {
	found := File{key, f.path(key)}
	piece, err := found.check()
	return found, err == nil && found.Read(piece, head) == nil
}

// check returns the place of the head.
func (f File) check() (Piece, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return Piece{}, err
	}
	defer file.Close()
	var ending [16]byte
	end, err := file.Seek(-int64(len(ending)), io.SeekEnd)
	if err != nil {
		return Piece{}, err
	}
	_, endingErr := file.Read(ending[:])
	hash := xxh3.New()
	_, hashErr := io.CopyN(hash, io.NewSectionReader(file, 0, end+8), end+8) // whose buffer is no larger than the file
	if errors.Join(endingErr, hashErr) != nil || hash.Sum64() != binary.BigEndian.Uint64(ending[8:]) {
		return Piece{}, errors.New("its checksum does not match")
	}
	length := int64(binary.BigEndian.Uint64(ending[:]))
	return Piece{end - length, length}, nil
}

// Read decodes a piece into value.
func (f File) Read(piece Piece, value any) error {
	file, err := os.Open(f.path)
	if err != nil {
		return fmt.Errorf("cannot read the store's cache: %w", err)
	}
	defer file.Close()
	data := make([]byte, piece.Length)
	if _, err = file.ReadAt(data, piece.Offset); err == nil {
		err = decode(data, value)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %w; delete it, and it is made again", f.path, err)
	}
	return nil
}

// Writer makes one result. It is safe for concurrent use. Its first error is kept for Finish.
type Writer struct {
	path string

	mu      sync.Mutex
	file    *os.File
	pending bytes.Buffer
	hash    xxh3.Hasher
	size    int64
	err     error
}

// Create starts the result with a key. The caller must Close it.
func (f Folder) Create(key Key) *Writer { return &Writer{path: f.path(key)} }

// Add appends a value. Only its exported fields are kept.
func (w *Writer) Add(value any) Piece {
	const pendingBytes = 256 << 10
	buffer := newBuffer()
	defer buffers.Put(buffer)
	data, err := encode(*buffer, value)
	*buffer = data
	w.mu.Lock()
	defer w.mu.Unlock()
	piece := Piece{w.size, int64(len(data))}
	w.err = errors.Join(w.err, err)
	w.append(data)
	if w.pending.Len() > pendingBytes {
		w.flush()
	}
	return piece
}

func (w *Writer) append(data []byte) {
	w.pending.Write(data)
	_, _ = w.hash.Write(data) // a hash takes anything
	w.size += int64(len(data))
}

func (w *Writer) flush() {
	if w.file == nil && w.err == nil {
		w.err = os.MkdirAll(filepath.Dir(w.path), 0o755)
		if w.err == nil {
			w.file, w.err = os.Create(w.path)
		}
	}
	if w.err == nil {
		_, w.err = w.pending.WriteTo(w.file)
	}
	w.pending.Reset()
}

// Finish appends the head, which makes the result whole.
func (w *Writer) Finish(head any) error {
	w.append(binary.BigEndian.AppendUint64(nil, uint64(w.Add(head).Length)))
	w.append(binary.BigEndian.AppendUint64(nil, w.hash.Sum64()))
	w.flush()
	if err := errors.Join(w.err, w.Close()); err != nil {
		return fmt.Errorf("cannot write to the store: %w", err)
	}
	return nil
}

// Close gives up a result that is not finished.
func (w *Writer) Close() error {
	if w.file == nil {
		return nil
	}
	err := w.file.Close()
	w.file = nil
	return err
}

// Keys returns those of the folder's results, sound or not.
func (f Folder) Keys() []Key {
	entries, _ := os.ReadDir(string(f)) // no folder, no results
	var keys []Key
	for _, entry := range entries {
		if key, err := hex.DecodeString(entry.Name()); err == nil && len(key) == len(Key{}) {
			keys = append(keys, Key(key))
		}
	}
	return keys
}

// Sweep deletes the results that are not in use.
func (f Folder) Sweep(inUse func(Key) bool) {
	for _, key := range f.Keys() {
		if !inUse(key) {
			_ = os.Remove(f.path(key)) // harmless if it stays
		}
	}
}

// Touch marks the result as used, for Trim.
func (f File) Touch(now time.Time) { _ = os.Chtimes(f.path, now, now) } // it is at worst deleted early

// Trim deletes the results that have gone unused the longest, until the rest fit a size in bytes.
func (f Folder) Trim(size int64) {
	var files []fs.FileInfo
	for _, key := range f.Keys() {
		if info, err := os.Stat(f.path(key)); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if size -= file.Size(); size < 0 {
			_ = os.Remove(filepath.Join(string(f), file.Name())) // the next Trim tries again
		}
	}
}

// Recall decodes what Keep last kept, if that was under the same name. Otherwise it leaves value alone.
func (f Folder) Recall(name string, value any) {
	if key, err := KeyOf(name); err == nil && f != "" {
		f.Open(key, value)
	}
}

// Keep makes a value the folder's only result. It is for a value that is checked before use, such as a listing with its
// ETag, so a failure is no error. The empty Folder keeps nothing.
func (f Folder) Keep(name string, value any) {
	if key, err := KeyOf(name); err == nil && f != "" {
		f.Sweep(func(Key) bool { return false })
		_ = f.Create(key).Finish(value)
	}
}

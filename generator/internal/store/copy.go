package store

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// A record's name is its path below records/, with slashes.

// EachRecord gives the name and bytes of each of a provider's sound records, after those that it needs.
func (s *Store) EachRecord(provider string, use func(name string, data []byte) error) error {
	for _, kind := range recordKinds {
		paths, err := recordsIn(filepath.Join(s.providerDir(provider), kind.folder), kind.ending)
		if err != nil {
			return err
		}
		for _, file := range paths {
			data, _ := os.ReadFile(file) // what cannot be read is damaged, which the sync has told
			name := kind.nameOf(provider, filepath.Base(file))
			if _, err := parseRecord(file, data); err != nil || !IsRecordOf(provider, name) {
				continue
			}
			if err := use(name, data); err != nil {
				return err
			}
		}
	}
	return nil
}

func (k recordKind) nameOf(provider, file string) string {
	return path.Join("providers", safename.Of(provider), k.folder, file)
}

// plainFileName is a name that means the same in every file system and URL.
var plainFileName = regexp.MustCompile(`^[a-z0-9_~-][a-z0-9_~.-]*$`)

// IsRecordOf reports whether a name is one that a provider's record can have. No such name leads out of its folder.
func IsRecordOf(provider, name string) bool {
	file := path.Base(name)
	return plainFileName.MatchString(file) && filepath.IsLocal(file) && slices.ContainsFunc(recordKinds, func(k recordKind) bool {
		return strings.HasSuffix(file, k.ending) && name == k.nameOf(provider, file)
	})
}

func (s *Store) recordPath(name string) string {
	return filepath.Join(s.dir, "records", filepath.FromSlash(name))
}

// Has reports whether the store has a sound record of this name.
func (s *Store) Has(name string) bool {
	_, err := readRecord(s.recordPath(name))
	return err == nil
}

// CheckRecord returns why a file is no record that this Annals can read, if so. The error calls it by a name.
func CheckRecord(name, file string) error {
	data, err := os.ReadFile(file)
	if err == nil {
		_, err = parseRecord(name, data)
	}
	return err
}

// Adopt copies a file into the store as the record of a name that IsRecordOf has passed.
func (s *Store) Adopt(name, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("cannot write to the store: %w", err)
	}
	return writeFile(s.recordPath(name), data)
}

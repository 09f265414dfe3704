package source

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"strings"
)

// algorithms are the hashes that registries state, the preferred first. The weak ones still catch a broken download.
var algorithms = []struct {
	name string
	new  func() hash.Hash
}{
	{"sha256", sha256.New},
	{"sha512", sha512.New},
	{"sha384", sha512.New384},
	{"sha224", sha256.New224},
	{"sha1", sha1.New},
	{"md5", md5.New},
}

// chooseIntegrity makes a Offer.Integrity of hex hashes by algorithm. A malformed hash is kept, so that the
// download fails its check rather than going unchecked.
func chooseIntegrity(hashes map[string]string) string {
	for _, algorithm := range algorithms {
		if sum := hashes[algorithm.name]; sum != "" {
			return algorithm.name + ":" + strings.ToLower(sum)
		}
	}
	return ""
}

// npmIntegrity reads a packument's Subresource Integrity string, and the SHA-1 that came before it.
func npmIntegrity(integrity, shasum string) string {
	hashes := map[string]string{"sha1": shasum}
	for item := range strings.FieldsSeq(integrity) {
		item, _, _ = strings.Cut(item, "?")
		name, encoded, _ := strings.Cut(item, "-")
		hashes[name] = encoded
		if sum, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=")); err == nil {
			hashes[name] = hex.EncodeToString(sum)
		}
	}
	return chooseIntegrity(hashes)
}

// verify checks a download against a Offer.Integrity.
func verify(path, integrity string) error {
	name, want, _ := strings.Cut(integrity, ":")
	for _, algorithm := range algorithms {
		if algorithm.name != name {
			continue
		}
		got, err := hashFile(path, algorithm.new())
		if err == nil && got != want {
			err = fmt.Errorf("the download does not match the stated %s hash: it has %s, not %.128q", name, got, want)
		}
		return err
	}
	return nil
}

func hashFile(path string, h hash.Hash) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, err = io.Copy(h, file)
	return hex.EncodeToString(h.Sum(nil)), err
}

// Command sign signs a file with a new key, as a registry of providers needs. It writes FILE.sig, and prints the public key.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	key, err := openpgp.NewEntity("test", "", "test@example.org", nil)
	check(err)
	data, err := os.ReadFile(os.Args[1])
	check(err)
	var signature bytes.Buffer
	check(openpgp.DetachSign(&signature, key, bytes.NewReader(data), nil))
	check(os.WriteFile(os.Args[1]+".sig", signature.Bytes(), 0o644))
	public, err := armor.Encode(os.Stdout, openpgp.PublicKeyType, nil)
	check(err)
	check(key.Serialize(public))
	check(public.Close())
}

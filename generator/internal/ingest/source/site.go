package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"

	"github.com/annals-archive/annals/generator/internal/text/weburl"
)

// Site fetches files from a published site, with the logins, retries and limits of a registry.
type Site struct {
	base   *url.URL // without a login
	client *client
}

// NewSite returns the site at an address. Its login is in the variable tokenEnv, the address or netrc.
func NewSite(address, tokenEnv string) (*Site, error) {
	base, err := weburl.ParseFolder(address)
	if err != nil {
		return nil, err
	}
	user := base.User
	base.User = nil
	login, err := findLogin(Spec{TokenEnv: tokenEnv}, base, user)
	return &Site{base, newClient(login, "")}, err
}

// String returns the site's address, which ends in a slash and holds no login.
func (s *Site) String() string { return s.base.String() }

// Read returns a small file. Its error matches ErrNotFound if the site says that there is none.
func (s *Site) Read(ctx context.Context, name string) ([]byte, error) {
	doc, err := s.client.document(ctx, s.base.JoinPath(name).String(), "*/*", "")
	return doc.body, s.failure(name, err)
}

// Download writes a file that must have a SHA-256 to a path.
func (s *Site) Download(ctx context.Context, name, sha256, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	err = s.client.download(ctx, Offer{location: s.base.JoinPath(name).String(), Integrity: "sha256:" + sha256}, file)
	return s.failure(name, errors.Join(err, file.Close()))
}

func (s *Site) failure(name string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrNotFound):
		return fmt.Errorf("%s: %w", name, ErrNotFound)
	}
	return fmt.Errorf("%s: %w", name, s.client.login.conceal(err))
}

import hashlib
import ssl
import warnings

from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model import certificates

# Written by kubeadm 1.22.4.
SERIAL_ZERO = """\
-----BEGIN CERTIFICATE-----
MIIC/jCCAeagAwIBAgIBADANBgkqhkiG9w0BAQsFADAVMRMwEQYDVQQDEwprdWJl
cm5ldGVzMB4XDTI2MTIyNTA5MjE1MFoXDTM2MTIyMjA5MjE1MFowFTETMBEGA1UE
AxMKa3ViZXJuZXRlczCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBANgc
HVHAFBoO+I+6GXo7NTZInZ43b1Tdrp/uHB10dbvG27VCnpNZb+Ecf/sS0k5WkD0L
O7m4nzsJh1J/g1lxa69AVWVf1648LyuVYtkCI6HFlY3tee3q2WnExvaKr71xPhgp
9z/LCaixNs8N1T9/rTY8pr4uDGzrs7d6YanMW81o2AQLNVs8Rp6tGzelCiNo5ew8
dSy83RQjrlw+JK7y4grNAgGUTGVhHKC+5c1nudliE+2Pe3RXj+HXtHt6L4jG5Dyf
cJqKQdUIx6jcFBPc0glwEzy1s9lLrEqYNPpGmdU+CqXvqLDFGka0ELQhq3C3FOHZ
qIf4cATtBiM9JxlpoL8CAwEAAaNZMFcwDgYDVR0PAQH/BAQDAgKkMA8GA1UdEwEB
/wQFMAMBAf8wHQYDVR0OBBYEFIMiTP1m278mDxxaLlQUsOu5TYYHMBUGA1UdEQQO
MAyCCmt1YmVybmV0ZXMwDQYJKoZIhvcNAQELBQADggEBAJPbp+SVD/INIH+isWJK
Z+UDsc/HddaytVMS6w9Lb+FnaJJDLx1sKSvvJfv3DdAgtWCOgiPdVlmMYxpBrfQ/
cnOBGyzh+KWjwLyQ7YfcgjHmSkmLBzAjnmEn+p2vYmEyf6cmUVUuGL/fQJouU69c
Oh7BGVcSjPjvHppC6tHac4EPwr+3XCoklhvTVETvmVq91NSnVghc5kXl/44gie//
Jv6/3RpdPn0Mtk5Oo/DzRTUvn6glMA45zF6uiRbNpOlWiJmSreTdH5kKhOn8U5cC
iPNNX/js+SnNHqdGYqT0M2YrUMBc+3evkHLX9WnLzeTkysnhdiSIxldE9pdoy3ay
Q80=
-----END CERTIFICATE-----
"""


def test_a_ca_with_serial_number_zero_is_read_quietly_and_keeps_its_fingerprint():
    with warnings.catch_warnings(action="error"):
        found = certificates.parse(SERIAL_ZERO)
    assert found.digest == hashlib.sha256(ssl.PEM_cert_to_DER_cert(SERIAL_ZERO)).hexdigest()
    assert [certificates.parse(text) for text in (None, "", SERIAL_ZERO[:300] + SERIAL_ZERO[-30:])] == [None] * 3

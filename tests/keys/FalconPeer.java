import java.nio.file.Files;
import java.nio.file.Path;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.pqc.crypto.falcon.*;

/** Verifies "sig" and writes "theirs", with the polynomials of the DER file "key". */
public class FalconPeer {
    static byte[] read(String name) throws Exception {
        return Files.readAllBytes(Path.of(name));
    }

    static byte[] octets(ASN1Sequence sequence, int index) {
        return ASN1OctetString.getInstance(sequence.getObjectAt(index)).getOctets();
    }

    public static void main(String[] arguments) throws Exception {
        var set = arguments[0].endsWith("512") ? FalconParameters.falcon_512 : FalconParameters.falcon_1024;
        var key = ASN1Sequence.getInstance(PrivateKeyInfo.getInstance(read("key")).parsePrivateKey());
        byte[] h = octets(ASN1Sequence.getInstance(key.getObjectAt(4)), 0);

        var signer = new FalconSigner();
        signer.init(false, new FalconPublicKeyParameters(set, h));
        System.out.println(signer.verifySignature(read("message"), read("sig")));
        System.out.println(signer.verifySignature(read("key"), read("sig")));

        signer.init(true, new FalconPrivateKeyParameters(set, octets(key, 1), octets(key, 2), octets(key, 3), h));
        Files.write(Path.of("theirs"), signer.generateSignature(read("message")));
    }
}

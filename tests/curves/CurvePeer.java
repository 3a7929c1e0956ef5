import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.bouncycastle.math.ec.rfc7748.X25519;
import org.bouncycastle.pqc.crypto.sike.*;
import org.bouncycastle.util.encoders.Hex;

/** Answers each line "x25519 SCALAR U" or "SIKE-SET SECRET-KEY CIPHERTEXT" with the secret. */
public class CurvePeer {
    public static void main(String[] arguments) throws Exception {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null;) {
            String[] words = line.split(" ");
            byte[] key = Hex.decode(words[1]), input = Hex.decode(words[2]), secret = new byte[32];
            if (words[0].equals("x25519")) {
                X25519.scalarMult(key, 0, input, 0, secret, 0);
            } else {
                var set = (SIKEParameters) SIKEParameters.class.getField(words[0]).get(null);
                secret = new SIKEKEMExtractor(new SIKEPrivateKeyParameters(set, key)).extractSecret(input);
            }
            System.out.println(Hex.toHexString(secret));
        }
    }
}

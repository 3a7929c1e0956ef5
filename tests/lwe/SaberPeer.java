import java.util.HexFormat;
import java.util.Scanner;
import org.bouncycastle.pqc.crypto.saber.*;

/** Reads a set, a secret key and a ciphertext from each line, and prints the shared secret. */
public class SaberPeer {
    public static void main(String[] arguments) throws Exception {
        var hex = HexFormat.of();
        for (var words = new Scanner(System.in); words.hasNext(); ) {
            var set = (SABERParameters) SABERParameters.class.getField(words.next() + "kem256r3").get(null);
            var key = new SABERPrivateKeyParameters(set, hex.parseHex(words.next()));
            System.out.println(hex.formatHex(new SABERKEMExtractor(key).extractSecret(hex.parseHex(words.next()))));
        }
    }
}

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Scanner;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.pqc.crypto.MessageSigner;
import org.bouncycastle.pqc.crypto.xmss.*;

/**
 * Drives Bouncy Castle's XMSS and XMSS^MT, with one request on each line of its input:
 *
 * <p>"verify FAMILY PUBLIC_KEY MESSAGE SIGNATURE" prints true or false. "sign FAMILY OID MESSAGE
 * COUNT" prints a new public key and its first COUNT signatures.
 */
public class Peer {
    private static final HexFormat HEX = HexFormat.of();

    public static void main(String[] arguments) throws Exception {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String[] words = input.nextLine().split(" ");
            boolean multiTree = words[1].equals("xmssmt");
            int oid = Integer.parseInt(words[2].substring(0, 8), 16);
            byte[] message = HEX.parseHex(words[3]);
            if (words[0].equals("verify")) {
                MessageSigner verifier = verifier(multiTree, oid, HEX.parseHex(words[2]));
                System.out.println(verifier.verifySignature(message, HEX.parseHex(words[4])));
            } else {
                MessageSigner signer = signer(multiTree, oid);
                for (int count = Integer.parseInt(words[4]); count > 0; count--) {
                    System.out.println(HEX.formatHex(signer.generateSignature(message)));
                }
            }
        }
    }

    private static MessageSigner verifier(boolean multiTree, int oid, byte[] key) {
        MessageSigner verifier = multiTree ? new XMSSMTSigner() : new XMSSSigner();
        verifier.init(
                false,
                multiTree
                        ? new XMSSMTPublicKeyParameters.Builder(XMSSMTParameters.lookupByOID(oid))
                                .withPublicKey(key)
                                .build()
                        : new XMSSPublicKeyParameters.Builder(XMSSParameters.lookupByOID(oid))
                                .withPublicKey(key)
                                .build());
        return verifier;
    }

    private static MessageSigner signer(boolean multiTree, int oid) throws Exception {
        SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(1);
        AsymmetricCipherKeyPair pair;
        if (multiTree) {
            XMSSMTKeyPairGenerator generator = new XMSSMTKeyPairGenerator();
            generator.init(
                    new XMSSMTKeyGenerationParameters(XMSSMTParameters.lookupByOID(oid), random));
            pair = generator.generateKeyPair();
        } else {
            XMSSKeyPairGenerator generator = new XMSSKeyPairGenerator();
            generator.init(
                    new XMSSKeyGenerationParameters(XMSSParameters.lookupByOID(oid), random));
            pair = generator.generateKeyPair();
        }
        byte[] publicKey = ((org.bouncycastle.util.Encodable) pair.getPublic()).getEncoded();
        System.out.println(HEX.formatHex(publicKey));
        MessageSigner signer = multiTree ? new XMSSMTSigner() : new XMSSSigner();
        signer.init(true, pair.getPrivate());
        return signer;
    }
}

"""The lab's work on LMS, HSS, XMSS and XMSS^MT."""

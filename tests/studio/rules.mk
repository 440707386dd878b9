PACKAGES += python3 chromium chromium-driver

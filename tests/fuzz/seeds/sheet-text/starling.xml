<TextureAtlas imagePath="page.png"><SubTexture name="f" x="2" y="1" width="8" height="5" rotated="true"
 frameX="-3" frameY="-1" frameWidth="9" frameHeight="10" pivotX="2" pivotY="3"/></TextureAtlas>
